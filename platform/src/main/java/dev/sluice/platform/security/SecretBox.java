package dev.sluice.platform.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.platform.launch.SettingException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.crypto.encrypt.AesGcmBytesEncryptor;
import org.springframework.security.crypto.encrypt.BytesEncryptor;

/**
 * Encrypts what a service has to store and nobody else may read. The first of {@code sluice.encryption-keys} seals, and
 * any of them opens.
 */
public final class SecretBox {

    public static final String SETTING = "sluice.encryption-keys";

    private static final Logger log = LoggerFactory.getLogger(SecretBox.class);
    private static final int SHORTEST_KEY = 16;

    private final List<BytesEncryptor> ciphers;

    private record Cell(String row, byte[] sealed) {}

    /** @param purpose gives each kind of secret a key of its own */
    public SecretBox(Environment settings, String purpose) {
        List<String> keys = Stream.of(settings.getProperty(SETTING, "").split(",", -1))
                .map(String::strip)
                .toList();
        if (keys.stream().anyMatch(key -> key.length() < SHORTEST_KEY)) {
            throw new SettingException(
                    "%s is not set, or one of its keys is shorter than %d characters.".formatted(SETTING, SHORTEST_KEY),
                    "Give every gateway, project service and scheduler the same random value in"
                            + " SLUICE_ENCRYPTION_KEYS, such as the output of 'openssl rand -hex 32', and keep a copy.");
        }
        // The keys are random, so one HMAC is enough to derive another.
        ciphers = keys.stream()
                .map(key -> new SecretKeySpec(Hmac.sha256(key, purpose), "AES"))
                .<BytesEncryptor>map(
                        key -> AesGcmBytesEncryptor.withSecretKey(key).build())
                .toList();
    }

    public byte[] seal(String secret) {
        return ciphers.get(0).encrypt(secret.getBytes(UTF_8));
    }

    /** Empty if it was sealed under none of the keys. */
    public Optional<String> open(byte[] sealed) {
        return ciphers.stream().flatMap(cipher -> open(cipher, sealed).stream()).findFirst();
    }

    /**
     * Stops the start of an instance whose keys are not those of the others on its database, which would store what they
     * cannot read. The first instance leaves the proof in the table {@code key_check}.
     */
    public void requireSameKey(JdbcClient sql) {
        sql.sql("insert into key_check (sealed) values (?) on conflict do nothing")
                .param(seal("check"))
                .update();
        if (open(sql.sql("select sealed from key_check").query(byte[].class).single())
                .isEmpty()) {
            throw new SettingException(
                    SETTING + " lacks the key that this database's secrets were stored under.",
                    "Use the keys of the other instances. To change the key, list the new one before the old one. If"
                            + " the old one is lost, empty the table key_check and save each secret again.");
        }
        reseal(sql, "key_check", "sealed");
    }

    /** Brings a {@code bytea} column under the first key, after which it needs no other. Others may write meanwhile. */
    public void reseal(JdbcClient sql, String table, String column) {
        if (ciphers.size() == 1) {
            return;
        }
        List<Cell> cells = sql.sql("select ctid::text, %2$s from %1$s where %2$s is not null".formatted(table, column))
                .query((row, number) -> new Cell(row.getString(1), Objects.requireNonNull(row.getBytes(2))))
                .list();
        int missed = 0;
        for (Cell cell : cells) {
            Optional<String> stale =
                    open(ciphers.get(0), cell.sealed()).isPresent() ? Optional.empty() : open(cell.sealed());
            if (stale.isPresent()) {
                missed += 1
                        - sql.sql("update %1$s set %2$s = ? where ctid = ?::tid and %2$s = ?".formatted(table, column))
                                .params(seal(stale.get()), cell.row(), cell.sealed())
                                .update();
            }
        }
        if (missed > 0) {
            // Those rows were written in between, perhaps without a change to this column.
            reseal(sql, table, column);
        } else {
            log.info("The table {} no longer needs any key but the first of {}", table, SETTING);
        }
    }

    private static Optional<String> open(BytesEncryptor cipher, byte[] sealed) {
        try {
            return Optional.of(new String(cipher.decrypt(sealed), UTF_8));
        } catch (IllegalStateException | IndexOutOfBoundsException wrongKeyOrCutShort) {
            return Optional.empty();
        }
    }
}

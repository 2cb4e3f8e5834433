package dev.sluice.gateway.token;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.sluice.gateway.revision.Columns;
import dev.sluice.platform.launch.SettingException;
import dev.sluice.platform.security.SecretBox;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The signing keys, encrypted under {@code sluice.encryption-keys}. Every gateway on one database has the same ones. */
@Component
class KeyStore {
    private final JdbcClient sql;
    private final SecretBox box;

    /** @param retiresAt null for the key that signs */
    record Stored(RSAKey key, Instant createdAt, @Nullable Instant retiresAt) {}

    KeyStore(JdbcClient sql, Environment settings) {
        this.sql = sql;
        this.box = new SecretBox(settings, "sluice signing keys");
        box.reseal(sql, "signing_keys", "encrypted_key");
    }

    /** Newest first. */
    List<Stored> inUse() {
        return sql.sql(
                        "select * from signing_keys where retires_at is null or retires_at > now() order by generation desc")
                .query((row, number) -> new Stored(
                        open(row.getBytes("encrypted_key")),
                        Columns.time(row, "created_at"),
                        Columns.timeIfAny(row, "retires_at")))
                .list();
    }

    /** Of two gateways that start together, the first to get here decides the key. */
    void addFirst() {
        sql.sql("insert into signing_keys values (1, ?) on conflict do nothing")
                .param(box.seal(generate().toJSONString()))
                .update();
    }

    /** @param grace how long the keys so far are still trusted, at most */
    String add(RSAKey key, Duration grace) {
        sql.sql("update signing_keys set retires_at = least(retires_at, now() + make_interval(secs => ?))")
                .param(grace.toSeconds())
                .update();
        sql.sql("insert into signing_keys select max(generation) + 1, ? from signing_keys")
                .param(box.seal(key.toJSONString()))
                .update();
        sql.sql("delete from signing_keys where retires_at <= now()").update();
        return key.getKeyID();
    }

    static RSAKey generate() {
        try {
            return new RSAKeyGenerator(2048)
                    .keyUse(KeyUse.SIGNATURE)
                    .keyIDFromThumbprint(true)
                    .generate();
        } catch (JOSEException e) {
            throw new IllegalStateException("Every JVM has RSA", e);
        }
    }

    private RSAKey open(byte[] sealed) {
        try {
            return RSAKey.parse(box.open(sealed).orElseThrow(KeyStore::anotherSecret));
        } catch (ParseException e) {
            throw new IllegalStateException("A stored key is damaged", e);
        }
    }

    private static SettingException anotherSecret() {
        return new SettingException(
                "sluice.encryption-keys lacks the key that this database's signing key was stored under.",
                "Use the keys of the other services. If the old key is lost, empty the table signing_keys;"
                        + " tokens issued so far then stop working.");
    }
}

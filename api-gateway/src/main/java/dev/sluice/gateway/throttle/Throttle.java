package dev.sluice.gateway.throttle;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import java.text.Normalizer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.RandomStringUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.core.token.Sha512DigestUtils;
import org.springframework.stereotype.Component;

/**
 * Counts failures in the database, so that all gateways count together. A name that is tried from many addresses, and an
 * address that tries many names, are held back too, but never a user at an address that they have logged in from.
 */
@Component
public class Throttle {
    public static final String RETRY_AFTER = "retryAfterSeconds";

    private static final int FREE_FOR_A_NAME_AT_AN_ADDRESS = 5;
    private static final int FREE_FOR_A_NAME_OR_AN_ADDRESS = 50;

    private final JdbcClient sql;

    private record Attempts(boolean sameName, boolean sameAddress, boolean familiar, Tally tally) {}

    Throttle(JdbcClient sql) {
        this.sql = sql;
    }

    /** @throws ApiException THROTTLED, if this try comes too soon */
    public void check(String name, String address) {
        Duration wait = waitOf(recent(name, address));
        if (!wait.isZero()) {
            long seconds = wait.toSeconds() + 1;
            throw new ApiException(
                    ErrorCode.THROTTLED,
                    "Too many logins have failed. Try again in %d seconds.".formatted(seconds),
                    Map.of(RETRY_AFTER, seconds));
        }
    }

    public void failed(String name, String address) {
        sql.sql("""
                        delete from login_attempts where (not familiar and last_attempt < now() - interval '1 hour')
                                                      or (familiar and last_attempt < now() - interval '90 days')
                        """).update();
        sql.sql("""
                        insert into login_attempts as known (name_hash, address, failures, familiar) values (?, ?, 1, false)
                        on conflict (name_hash, address) do update set last_attempt = now(),
                            failures = case when known.last_attempt < now() - interval '1 hour' then 1 else known.failures + 1 end
                        """).params(hash(name), network(address)).update();
    }

    public void succeeded(String name, String address) {
        sql.sql("""
                        insert into login_attempts as known (name_hash, address, failures, familiar) values (?, ?, 0, true)
                        on conflict (name_hash, address) do update set last_attempt = now(), failures = 0, familiar = true
                        where known.failures > 0 or not known.familiar or known.last_attempt < now() - interval '1 day'
                        """).params(hash(name), network(address)).update();
    }

    /** Marks a browser in which the user has logged in, and gives the secret by which it is known. */
    public String remember(String name, String browser) {
        String secret =
                knows(name, browser) ? browser : RandomStringUtils.secure().nextAlphanumeric(32);
        succeeded(name, placeOf(secret));
        return secret;
    }

    /**
     * What to count a try under, in the place of its address. A browser that the user has logged in with has tries of its
     * own, so that a stranger behind the same router cannot use them up.
     */
    public String placeOf(String name, Origin origin) {
        return knows(name, origin.browser()) ? placeOf(origin.browser()) : origin.address();
    }

    private boolean knows(String name, String browser) {
        return !browser.isEmpty()
                && sql.sql(
                                "select exists (select from login_attempts where name_hash = ? and address = ? and familiar)")
                        .params(hash(name), placeOf(browser))
                        .query(Boolean.class)
                        .single();
    }

    private static String placeOf(String browser) {
        return Sha512DigestUtils.shaHex(browser);
    }

    /** Lets everyone try again at once. */
    public static void forgive(JdbcClient sql) {
        sql.sql("update login_attempts set failures = 0 where failures > 0").update();
    }

    private static Duration waitOf(List<Attempts> recent) {
        Predicate<Attempts> both = attempts -> attempts.sameName() && attempts.sameAddress();
        Duration own = total(recent, both).waitAfter(FREE_FOR_A_NAME_AT_AN_ADDRESS);
        if (recent.stream().anyMatch(both.and(Attempts::familiar))) {
            return own;
        }
        return ObjectUtils.max(
                own,
                total(recent, Attempts::sameName).waitAfter(FREE_FOR_A_NAME_OR_AN_ADDRESS),
                total(recent, Attempts::sameAddress).waitAfter(FREE_FOR_A_NAME_OR_AN_ADDRESS));
    }

    private static Tally total(List<Attempts> recent, Predicate<Attempts> which) {
        return recent.stream()
                .filter(which)
                .map(Attempts::tally)
                .filter(tally -> tally.failures() > 0)
                .reduce((one, other) -> new Tally(
                        one.failures() + other.failures(), ObjectUtils.min(one.sinceLast(), other.sinceLast())))
                .orElse(new Tally(0, Duration.ZERO));
    }

    private List<Attempts> recent(String name, String address) {
        return sql.sql("""
                        select name_hash = :name, address = :address, familiar,
                               case when last_attempt > now() - interval '1 hour' then failures else 0 end,
                               floor(extract(epoch from now() - last_attempt) * 1000)
                        from login_attempts
                        where (name_hash = :name and address = :address)
                           or (failures > 0 and (name_hash = :name or address = :address))
                        """)
                .param("name", hash(name))
                .param("address", network(address))
                .query((row, number) -> new Attempts(
                        row.getBoolean(1),
                        row.getBoolean(2),
                        row.getBoolean(3),
                        new Tally(row.getInt(4), Duration.ofMillis(row.getLong(5)))))
                .list();
    }

    /** A directory takes many spellings for one name, and each must not bring tries of its own. */
    private static String hash(String name) {
        String plain = Normalizer.normalize(name, Normalizer.Form.NFKD).replaceAll("[\\p{Z}\\p{C}\\p{M}]", "");
        return Sha512DigestUtils.shaHex(plain.toLowerCase(Locale.ROOT));
    }

    /** One IPv6 customer has a whole /64. The servlet container writes these addresses out in full. */
    private static String network(String address) {
        String[] groups = address.split(":", -1);
        return groups.length == 8 ? String.join(":", Arrays.copyOf(groups, 4)) : address;
    }
}

package dev.sluice.gateway.reset;

import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.contracts.audit.AuditEntry.Outcome;
import dev.sluice.gateway.revision.Revision;
import dev.sluice.gateway.throttle.Throttle;
import dev.sluice.gateway.user.Passwords;
import dev.sluice.gateway.user.Users;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/** Gives {@code admin} a new password and the rights of an admin. Running gateways notice within two seconds. */
public final class AdminReset {
    private AdminReset() {}

    /** @param password empty for a generated one. The one that counts is returned. */
    public static String in(String jdbcUrl, String user, String databasePassword, Optional<String> password) {
        String chosen = password.orElseGet(Passwords::generate);
        String hash = Passwords.hashNew(chosen);
        var database = new DriverManagerDataSource(jdbcUrl, user, databasePassword);
        var sql = JdbcClient.create(database);
        new TransactionTemplate(new JdbcTransactionManager(database)).executeWithoutResult(status -> {
            Revision.raise(sql);
            restore(sql, hash);
            Throttle.forgive(sql);
            audit(sql);
        });
        return chosen;
    }

    /** If the role 'admin' has come to mean less, its other holders must not gain by this, so another is made. */
    private static void restore(JdbcClient sql, String hash) {
        sql.sql("""
                        with role as (
                            insert into roles
                            select case when exists (select from roles where name = 'admin' and 'ADMIN' <> all(permissions))
                                        then 'admin-' || number else 'admin' end, '{ADMIN}' from revision
                            on conflict (name) do update set name = excluded.name returning name)
                        update users set password_hash = ?, disabled = false, login_generation = login_generation + 1,
                                         roles = array_remove(roles, role.name) || role.name
                        from role where users.name = ? returning users.name
                        """).params(hash, Users.ADMIN).query(String.class).single();
    }

    /** A gateway passes it on with its next entry, such as the login that follows. */
    private static void audit(JdbcClient sql) {
        var entry = new AuditEntry(
                UUID.randomUUID(),
                Instant.now().truncatedTo(ChronoUnit.MICROS),
                AuditEntry.SYSTEM,
                "resetAdminPassword",
                Outcome.DONE,
                null,
                null,
                "From the command line, by OS user " + System.getProperty("user.name"));
        sql.sql("insert into audit_outbox (batch) values (?)")
                .param(JsonMapper.shared().writeValueAsString(List.of(entry)))
                .update();
    }
}

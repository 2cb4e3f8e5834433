package dev.sluice.standalone.outside;

import dev.sluice.embedded.StartupException;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One service's database on an outside PostgreSQL. */
public record DatabaseLogin(String url, String user, String password) {
    private static final int OLDEST_VERSION = 14;
    private static final String PATIENCE_SECONDS = "10";

    private static final String FITNESS = """
            select current_setting('server_encoding') as encoding, pg_is_in_recovery() as standby,
                   has_database_privilege(current_database(), 'create') and current_schema() is not null
                       and has_schema_privilege(current_schema(), 'create') as may_create
            """;

    /** Throws what a person can act on, unless Sluice can keep its data here. */
    public Connection connect() throws SQLException {
        var login = new Properties();
        // Unlike a limit on the whole login, this does not count the time that a busy machine itself takes over TLS.
        login.putAll(Map.of("user", user, "password", password, "socketTimeout", PATIENCE_SECONDS));
        Connection connection;
        try {
            connection = DriverManager.getConnection(url, login);
        } catch (SQLException e) {
            throw explained(e);
        }
        try {
            checkFitness(connection);
            // A move has statements that take minutes.
            connection.setNetworkTimeout(Runnable::run, 0);
            return connection;
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    public Map<String, String> springProperties() {
        return Map.of(
                "spring.datasource.url", url,
                "spring.datasource.username", user,
                "spring.datasource.password", password);
    }

    private void checkFitness(Connection connection) throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (version < OLDEST_VERSION) {
            throw refusal("it is on PostgreSQL " + version, "Use version %s or newer.".formatted(OLDEST_VERSION));
        }
        try (var sql = connection.createStatement();
                var facts = sql.executeQuery(FITNESS)) {
            facts.next();
            if (!facts.getString("encoding").equals("UTF8")) {
                throw refusal("its encoding is " + facts.getString("encoding"), "Create it with the encoding UTF8.");
            }
            if (facts.getBoolean("standby")) {
                throw refusal("it is on a standby", "Name the primary in %s.".formatted(OutsidePostgres.URL));
            }
            if (!facts.getBoolean("may_create")) {
                throw refusal("that role may not create tables there", "Make it the owner of the database.");
            }
        }
    }

    private RuntimeException explained(SQLException failure) {
        String said = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        if (ExceptionUtils.indexOfType(failure, CertificateException.class) >= 0 || said.contains("root certificate")) {
            return refusal(
                    "the server's certificate is not trusted (%s)"
                            .formatted(ExceptionUtils.getRootCauseMessage(failure)),
                    "Add sslrootcert=FILE to %s, with the PEM certificate of the authority that signed it."
                            .formatted(OutsidePostgres.URL));
        }
        if (said.contains("could not be verified")) {
            return refusal("the server's certificate is for another host", "Use the name that is in the certificate.");
        }
        String cause = failure.getCause() instanceof IOException network ? network.toString() : said;
        return switch (Objects.requireNonNullElse(failure.getSQLState(), "")) {
            case "28P01" -> refusal(cause, "Correct sluice.postgres.password or password-file, or create that role.");
            case "28000" -> refusal(cause, "Create that role, and let it in from this machine in pg_hba.conf.");
            case "3D000" -> refusal(cause, "Create it, with that role as its owner.");
            case "42501" -> refusal(cause, "Make that role the owner of the database.");
            case "08004" ->
                refusal(
                        cause,
                        "Give the server a certificate, or choose another sslmode in " + OutsidePostgres.URL + ".");
            default -> refusal(cause, "Check %s, and that the server is running.".formatted(OutsidePostgres.URL));
        };
    }

    private StartupException refusal(String cause, String fix) {
        return new StartupException("The database %s cannot be used as role %s: %s. %s"
                .formatted(this, user, cause.replaceAll("\\.$", ""), fix));
    }

    /** Without the parameters, of which one may be a key's password. */
    @Override
    public String toString() {
        return url.replaceFirst("\\?.*", "");
    }
}

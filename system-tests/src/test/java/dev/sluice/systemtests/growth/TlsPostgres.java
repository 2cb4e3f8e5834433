package dev.sluice.systemtests.growth;

import static dev.sluice.systemtests.fixture.Waiting.await;

import dev.sluice.embedded.Database;
import dev.sluice.embedded.EmbeddedPostgres;
import dev.sluice.embedded.Loopback;
import dev.sluice.embedded.Passwords;
import dev.sluice.systemtests.fixture.Certificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** A PostgreSQL that is not Sluice's. Its roles own their databases, and have no other right. */
final class TlsPostgres implements AutoCloseable {
    static final String PASSWORD = "p\u00e4ss 'word' #1";
    static final List<String> SERVICES = List.of("gateway", "project", "scheduler", "log");

    private final int port = Loopback.freePort();
    private final Database superuser = EmbeddedPostgres.superuser(port, Passwords.generate());
    private final Certificate certificate;
    private final EmbeddedPostgres server;

    TlsPostgres(Path folder, Certificate certificate) throws IOException, SQLException {
        this.certificate = certificate;
        this.server = EmbeddedPostgres.start(folder, port, superuser.password());
        Path data = folder.resolve("data");
        install(certificate.chain(), data.resolve("server.crt"));
        install(certificate.key(), data.resolve("server.key"));
        Files.writeString(data.resolve("pg_hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256\n");
        execute("postgres", "alter system set ssl = on");
        execute("postgres", "select pg_reload_conf()");
        await("TLS").ignoreExceptions().until(() -> {
            DriverManager.getConnection(url("postgres"), superuser.name(), superuser.password())
                    .close();
            return true;
        });
    }

    private static void install(String source, Path file) throws IOException {
        Files.copy(Path.of(source), file);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Files.setOwner(file, Files.getOwner(file.getParent()));
    }

    /** One for each service, with a role of the same name. */
    void createDatabases(String prefix) {
        SERVICES.forEach(service -> server.createDatabase(prefix + "_" + service, PASSWORD));
    }

    String url(String database) {
        return "jdbc:postgresql://127.0.0.1:%s/%s?sslrootcert=%s".formatted(port, database, certificate.chain());
    }

    void execute(String database, String statement) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:postgresql://127.0.0.1:%s/%s".formatted(port, database),
                        superuser.name(),
                        superuser.password());
                var sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }

    @Override
    public void close() {
        server.close();
    }
}

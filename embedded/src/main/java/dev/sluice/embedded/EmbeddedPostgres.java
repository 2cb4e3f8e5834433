package dev.sluice.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.postgresql.PGConnection;

/** A PostgreSQL server in a child process. It shuts down cleanly when this JVM ends, even by {@code kill -9}. */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Duration PREDECESSOR_PATIENCE = Duration.ofSeconds(60);
    /** The children of a server that was killed hold on to its memory for a moment, and no other can start. */
    private static final Duration RETRY_PATIENCE = Duration.ofSeconds(5);

    private static final String WRONG_PASSWORD = "28P01";

    private final Process tether;
    private final Database admin;
    private final long pid;

    private EmbeddedPostgres(Process tether, Database admin, long pid) {
        this.tether = tether;
        this.admin = admin;
        this.pid = pid;
    }

    /** Returns once the server takes connections. The first start in a folder fixes the superuser's password. */
    public static EmbeddedPostgres start(Path location, int port, String superuserPassword) {
        try {
            var folder = new PostgresFolder(location);
            folder.initialiseOnce(superuserPassword);
            awaitEndOfPredecessor(folder);
            return start(folder, superuser(port, superuserPassword));
        } catch (IOException e) {
            throw new StartupException("PostgreSQL cannot start in %s: %s".formatted(location, e), e);
        }
    }

    /** A folder that was copied by hand has the port and the password of its original, so an answer is not enough. */
    public static boolean isServing(Path location, Database superuser) throws IOException {
        try (Connection connection = superuser.connect();
                var sql = connection.createStatement();
                var data = sql.executeQuery("show data_directory")) {
            return data.next() && Files.isSameFile(PostgresFolder.dataIn(location), Path.of(data.getString(1)));
        } catch (SQLException notRunning) {
            return false;
        }
    }

    public static Database superuser(int port, String password) {
        return new Database(port, PostgresFolder.SUPERUSER, password);
    }

    private static EmbeddedPostgres start(PostgresFolder folder, Database admin) throws IOException {
        Instant deadline = Instant.now().plus(RETRY_PATIENCE);
        do {
            Process tether = folder.startServer(admin.port());
            if (becomesReady(tether, admin)) {
                long pid = folder.server()
                        .orElseThrow(() -> folder.failure("stopped at once"))
                        .pid();
                return new EmbeddedPostgres(tether, admin, pid);
            }
            LockSupport.parkNanos(POLL.multipliedBy(10).toNanos());
        } while (Instant.now().isBefore(deadline));
        throw folder.failure("did not start");
    }

    /** The server of a JVM that was killed just now may still be writing its last checkpoint. */
    private static void awaitEndOfPredecessor(PostgresFolder folder) throws IOException {
        Instant deadline = Instant.now().plus(PREDECESSOR_PATIENCE);
        for (var server = folder.server(); server.isPresent(); server = folder.server()) {
            if (Instant.now().isAfter(deadline)) {
                throw new StartupException("Another PostgreSQL still works on this data folder. Stop process %s first."
                        .formatted(server.get().pid()));
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /** Has no time limit, because recovery after a crash takes as long as it takes. */
    private static boolean becomesReady(Process tether, Database admin) throws IOException {
        while (tether.isAlive()) {
            try {
                admin.connect().close();
                return true;
            } catch (SQLException e) {
                if (WRONG_PASSWORD.equals(e.getSQLState())) {
                    tether.getOutputStream().close();
                    throw new StartupException(
                            "PostgreSQL's data was made with another password. Restore the secrets that belong to it.",
                            e);
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
        return false;
    }

    /** Creates, unless they exist, a database and a role of that name, which alone may connect to it. */
    public Database createDatabase(String name, String password) {
        try (Connection connection = admin.connect();
                var sql = connection.createStatement()) {
            var quoting = connection.unwrap(PGConnection.class);
            String identifier = quoting.escapeIdentifier(name);
            if (isAbsent(connection, "select from pg_roles where rolname = ?", name)) {
                sql.execute(
                        "create role %s login password '%s'".formatted(identifier, quoting.escapeLiteral(password)));
            }
            if (isAbsent(connection, "select from pg_database where datname = ?", name)) {
                sql.execute("create database %1$s owner %1$s".formatted(identifier));
            }
            sql.execute("revoke all on database %s from public".formatted(identifier));
            return new Database(admin.port(), name, password);
        } catch (SQLException e) {
            throw new StartupException("PostgreSQL cannot create the database '%s': %s".formatted(name, e), e);
        }
    }

    private static boolean isAbsent(Connection connection, String query, String name) throws SQLException {
        try (var statement = connection.prepareStatement(query)) {
            statement.setString(1, name);
            return !statement.executeQuery().next();
        }
    }

    /** The id of the server's own main process. */
    public long pid() {
        return pid;
    }

    /** Completes when the server has ended, for whatever reason. */
    public CompletableFuture<?> onExit() {
        return tether.onExit();
    }

    @Override
    public void close() {
        try {
            tether.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        onExit().join();
    }
}

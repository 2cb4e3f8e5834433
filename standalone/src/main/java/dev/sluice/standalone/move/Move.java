package dev.sluice.standalone.move;

import dev.sluice.embedded.Database;
import dev.sluice.embedded.StartupException;
import dev.sluice.platform.launch.SluiceService;
import dev.sluice.standalone.installation.Backends;
import dev.sluice.standalone.installation.DataFolder;
import dev.sluice.standalone.installation.LogFile;
import dev.sluice.standalone.installation.Role;
import dev.sluice.standalone.installation.Whereabouts;
import dev.sluice.standalone.outside.Claim;
import dev.sluice.standalone.outside.DatabaseLogin;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;

/** Until all four databases are copied, the folder stays with its embedded ones. A move that was cut short is run again. */
public final class Move {
    private Move() {}

    public static void databasesOf(Path data, PrintWriter out) throws IOException {
        var folder = DataFolder.installedAt(data);
        FileChannel lock = folder.lock();
        try (lock) {
            if (Whereabouts.hasOutsideDatabases(folder)) {
                throw new StartupException("The data of %s is in an outside PostgreSQL already.".formatted(data));
            }
            LogFile.use(folder.log("move-database"));
            var whereabouts = Whereabouts.of(folder);
            whereabouts.eachClaim(Claim::requireFree);
            whereabouts.eachClaim(Claim::reserve);
            copyAll(folder, whereabouts, out);
            whereabouts.noteOutsideDatabases();
            Path old = Files.move(folder.postgres(), folder.root().resolve("postgres-before-move"));
            out.printf("Moved. Start 'sluice server' as before. Once all is well, delete %s.%n", old);
        }
    }

    private static void copyAll(DataFolder folder, Whereabouts whereabouts, PrintWriter out) {
        try {
            Backends.startFor(folder, embedded -> {
                for (Role role : Role.withDatabase()) {
                    DatabaseLogin target = whereabouts.outsidePostgres().of(role.label());
                    out.printf("Copied %s rows to %s%n", copy(role, embedded.database(role), target), target);
                }
            });
        } catch (IOException | SQLException | FlywayException | DataAccessException e) {
            throw new StartupException(
                    "Nothing was moved, and the data is still in %s. Run this again once this is mended: %s"
                            .formatted(folder.postgres(), e.getMessage()),
                    e);
        }
    }

    /** The tables come from the service's own migrations, so the target may be an older PostgreSQL than the source. */
    private static long copy(Role role, Database source, DatabaseLogin target) throws IOException, SQLException {
        var migrations = Flyway.configure().locations(migrationsOf(role));
        migrations
                .dataSource(source.url(), source.name(), source.password())
                .load()
                .migrate();
        migrations
                .dataSource(target.url(), target.user(), target.password())
                .load()
                .migrate();
        try (Connection from = source.connect();
                Connection to = target.connect()) {
            return new DatabaseCopy(from, to).run();
        }
    }

    private static String[] migrationsOf(Role role) throws IOException {
        String name = role.application().getAnnotation(SluiceService.class).name();
        var settings = new YamlPropertySourceLoader()
                .load(name, new ClassPathResource(name + ".yml"))
                .get(0);
        return String.valueOf(settings.getProperty("spring.flyway.locations")).split(",\\s*", -1);
    }
}

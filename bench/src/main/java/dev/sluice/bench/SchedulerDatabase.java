package dev.sluice.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import picocli.CommandLine.Option;

/** The scheduler's tables in a standalone server, for what no API can do. A benchmark takes it as a mixin. */
final class SchedulerDatabase {
    private static final String NAME = "sluice_scheduler";

    @Option(names = "--data", required = true, description = "The server's data folder")
    private Path data = Path.of("");

    /** They share a session, and each commits by itself. */
    void execute(String... statements) {
        try (var connection = connect();
                var statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("The database in " + data + " failed.", e);
        }
    }

    long number(String query) {
        try (var connection = connect();
                var statement = connection.createStatement();
                var row = statement.executeQuery(query)) {
            Server.check(row.next(), "No row: %s", query);
            return row.getLong(1);
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("The database in " + data + " failed.", e);
        }
    }

    private Connection connect() throws IOException, SQLException {
        String url = "jdbc:postgresql://127.0.0.1:%s/%s".formatted(setting("ports.properties", "postgres"), NAME);
        return DriverManager.getConnection(url, NAME, setting("secrets.properties", "postgres." + NAME));
    }

    private String setting(String file, String key) throws IOException {
        try (var text = Files.newBufferedReader(data.resolve(file))) {
            var settings = new Properties();
            settings.load(text);
            return settings.getProperty(key, "");
        }
    }
}

package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.embedded.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The MariaDB that {@code ./verify} installs, on a folder of its own. */
final class MariaDb implements AutoCloseable {
    static final String USER = "etl";
    static final String PASSWORD = "the maria password";

    final int port = Loopback.freePort();
    private final Process server;

    MariaDb(Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        var options = List.of(
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--innodb-log-file-size=4M",
                "--innodb-buffer-pool-size=16M");
        assertThat(start("mariadb-install-db", options, log, "--skip-test-db", "--force")
                        .waitFor())
                .as(() -> "MariaDB could not be set up; ./verify installs it. See " + log)
                .isZero();
        Path setUp = Files.writeString(folder.resolve("init.sql"), """
                create database shop character set utf8mb4;
                grant all on shop.* to '%s'@'127.0.0.1' identified by '%s';
                """.formatted(USER, PASSWORD));
        server = start(
                "mariadbd",
                options,
                log,
                "--port=" + port,
                "--bind-address=" + Loopback.HOST,
                "--skip-name-resolve",
                "--socket=" + folder.resolve("socket"),
                "--init-file=" + setUp);
        await().atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .untilAsserted(() -> connect().close());
    }

    private static Process start(String program, List<String> options, Path log, String... more) throws IOException {
        var command = new ArrayList<>(List.of("sh", "-c", "PATH=$PATH:/usr/sbin exec \"$@\"", "sh", program));
        command.addAll(options);
        command.addAll(List.of(more));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:mariadb://" + Loopback.HOST + ":" + port + "/shop", USER, PASSWORD);
    }

    @Override
    public void close() {
        server.destroyForcibly().onExit().join();
    }
}

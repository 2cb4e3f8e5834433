package dev.sluice.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One PostgreSQL's data and log, and the programs that work on them. */
final class PostgresFolder {
    static final String SUPERUSER = "postgres";

    private static final List<String> SETTINGS = List.of(
            "listen_addresses=" + Loopback.HOST,
            "unix_socket_directories=",
            "fsync=on",
            "synchronous_commit=on",
            "max_connections=200",
            // The system caches the files as well.
            "shared_buffers=32MB",
            // Commits write the log themselves, so these two need not wake five times a second.
            "wal_writer_delay=2s",
            "bgwriter_delay=2s",
            "bgwriter_lru_maxpages=1000",
            "max_logical_replication_workers=0",
            "max_wal_size=512MB",
            "max_parallel_workers_per_gather=0",
            "io_method=sync",
            "jit=off",
            "log_checkpoints=off",
            // Stretching protects passwords that can be guessed. These are random.
            "scram_iterations=64");

    /**
     * Runs its arguments until its input ends, which happens however this JVM dies. With {@code set -m} each background
     * job has its own process group, out of reach of a terminal's Ctrl-C.
     */
    private static final String TETHER = """
            trap '' INT TERM HUP
            set -m
            exec 3<&0
            "$@" </dev/null 3<&- & server=$!
            (read -r _ <&3; kill -INT $server) & watcher=$!
            set +m
            wait $server
            kill -KILL $watcher 2>/dev/null
            """;

    private final Path folder;
    private final Path data;
    private final Path programs;
    private final PostgresAccount account;

    PostgresFolder(Path location) throws IOException {
        folder = Folders.createPrivate(location);
        data = dataIn(folder);
        programs = PostgresBinaries.unpack(folder);
        account = PostgresAccount.ableToRun(programs.resolve("postgres"));
    }

    static Path dataIn(Path location) {
        return location.resolve("data");
    }

    void initialiseOnce(String superuserPassword) throws IOException {
        Folders.fillOnce(data, draft -> initialise(draft, superuserPassword));
        account.takeOver(data);
    }

    private void initialise(Path draft, String superuserPassword) throws IOException {
        account.named().takeOver(draft);
        Process initdb = start(account.named()
                .command(
                        programs.resolve("initdb"),
                        List.of(
                                "--pgdata=" + draft,
                                "--username=" + SUPERUSER,
                                "--pwfile=/dev/stdin",
                                "--auth=scram-sha-256",
                                "--encoding=UTF8",
                                "--locale=C",
                                "--locale-provider=builtin",
                                "--builtin-locale=C.UTF-8")));
        try (var input = initdb.outputWriter(UTF_8)) {
            input.write(superuserPassword + "\n");
        }
        if (initdb.onExit().join().exitValue() != 0) {
            throw failure("could not create its files");
        }
    }

    /** The server stops when the returned process's input is closed, and that process ends with it. */
    Process startServer(int port) throws IOException {
        // PostgreSQL believes this file as long as any process has that id, even a dead one or a stranger.
        Files.deleteIfExists(pidFile());
        var arguments = new ArrayList<>(List.of("-D", data.toString(), "--port=" + port));
        SETTINGS.forEach(setting -> arguments.add("--" + setting));
        var command = new ArrayList<>(List.of("bash", "-c", TETHER, "sluice-postgres"));
        command.addAll(account.command(programs.resolve("postgres"), arguments));
        return start(command);
    }

    /** The live server that works on this folder, whoever started it. */
    Optional<ProcessHandle> server() throws IOException {
        try (var lines = Files.lines(pidFile(), ISO_8859_1)) {
            return lines.findFirst()
                    .filter(line -> line.matches("\\d+"))
                    .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                    .filter(process -> process.info().commandLine().orElse("").contains(data.toString()));
        } catch (NoSuchFileException stopped) {
            return Optional.empty();
        }
    }

    StartupException failure(String what) {
        return new StartupException("PostgreSQL %s. The reason is at the end of %s.".formatted(what, log()));
    }

    private Process start(List<String> command) throws IOException {
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log().toFile()));
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("TZ", "UTC");
        builder.environment().put("LC_ALL", "C");
        return builder.start();
    }

    private Path pidFile() {
        return data.resolve("postmaster.pid");
    }

    private Path log() {
        return folder.resolve("postgres.log");
    }
}

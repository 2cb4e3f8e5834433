package dev.sluice.cli.remote;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.cli.json.Json;
import dev.sluice.cli.terminal.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Keeps the saved servers, for the user's eyes only. The file is replaced whole and under a lock, so commands that run
 * at once neither see half of it nor undo each other's changes.
 */
public final class ServersFile {
    private final Path file;

    public ServersFile(Terminal terminal) {
        String configuration = terminal.variable("XDG_CONFIG_HOME");
        String home = Objects.requireNonNullElse(terminal.variable("HOME"), System.getProperty("user.home"));
        file = (configuration == null ? Path.of(home, ".config") : Path.of(configuration))
                .resolve("sluice/servers.json");
    }

    public SavedServers read() {
        try {
            return Files.exists(file)
                    ? Json.read(Files.readAllBytes(file), SavedServers.class)
                    : new SavedServers(null, List.of());
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalStateException(
                    "The saved servers cannot be read from %s. Repair or delete the file, and log in again."
                            .formatted(file),
                    e);
        }
    }

    public void change(UnaryOperator<SavedServers> change) {
        // A file lock keeps other processes out, but not other threads.
        synchronized (ServersFile.class) {
            try {
                Files.createDirectories(file.getParent());
                try (FileChannel lock = create(file.resolveSibling("servers.lock"))) {
                    lock.lock();
                    replace(Json.write(change.apply(read())) + "\n");
                }
            } catch (IOException e) {
                throw new UncheckedIOException(
                        "%s cannot be written. Set XDG_CONFIG_HOME to a folder that you may write in.".formatted(file),
                        e);
            }
        }
    }

    private void replace(String text) throws IOException {
        Path draft = file.resolveSibling("servers.new");
        Files.deleteIfExists(draft);
        create(draft).close();
        Files.writeString(draft, text);
        Files.move(draft, file, ATOMIC_MOVE);
    }

    private static FileChannel create(Path path) throws IOException {
        return FileChannel.open(
                path,
                Set.of(CREATE, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
}

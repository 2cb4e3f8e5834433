package dev.sluice.standalone.backup;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.embedded.BaseBackup;
import dev.sluice.embedded.StartupException;
import dev.sluice.standalone.installation.Backends;
import dev.sluice.standalone.installation.DataFolder;
import dev.sluice.standalone.installation.Whereabouts;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Writes all of an installation that cannot be made again, whether or not its server is running. */
public final class Backup {
    /** The first file in a backup. It says when that was begun. */
    static final String HEADER = "sluice-backup";

    private Backup() {}

    /** The file is private from its first byte, and gets its name only when it is whole. */
    public static void write(Path data, Path file) throws IOException {
        DataFolder folder = DataFolder.installedAt(data);
        if (Whereabouts.hasOutsideDatabases(folder)) {
            throw new StartupException(
                    "The data of %s is in an outside PostgreSQL. Back up its four databases with its own tools, and keep secrets.properties and sluice.properties with them."
                            .formatted(data));
        }
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new StartupException("%s exists already. Name a new file.".formatted(file));
        }
        try {
            Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), file.getFileName() + ".", ".part");
            draft.toFile().deleteOnExit();
            try {
                Backends.whileRunning(folder, backends -> fill(draft, folder, backends));
                Files.move(draft, file);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException | SQLException e) {
            throw new StartupException("No backup was written to %s: %s".formatted(file, e), e);
        }
    }

    private static void fill(Path draft, DataFolder folder, Backends backends) throws IOException, SQLException {
        try (Connection superuser = backends.superuser().connect();
                var archive = new ArchiveWriter(folder.root(), Files.newOutputStream(draft))) {
            archive.addText(
                    folder.root().resolve(HEADER),
                    Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
            BaseBackup.copy(folder.postgres(), superuser, archive);
            for (Path own : folder.irreplaceable()) {
                archive.addAll(own);
            }
        }
        try (var written = FileChannel.open(draft, WRITE)) {
            written.force(true);
        }
    }
}

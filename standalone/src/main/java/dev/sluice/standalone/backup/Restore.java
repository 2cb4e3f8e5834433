package dev.sluice.standalone.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.sluice.embedded.Folders;
import dev.sluice.embedded.StartupException;
import dev.sluice.standalone.installation.Backends;
import dev.sluice.standalone.installation.DataFolder;
import dev.sluice.standalone.installation.Role;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/** Makes a data folder of a {@link Backup}. It overwrites nothing, and no server starts on a half-made one. */
public final class Restore {
    private Restore() {}

    /** @return when the backup was begun */
    public static String into(Path data, Path file) throws IOException {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new StartupException("%s is no file that you may read.".formatted(file));
        }
        if (Files.exists(data) && !(Files.isDirectory(data) && PathUtils.isEmptyDirectory(data))) {
            throw new StartupException(
                    "%s is not an empty folder. Move it aside, or name a new one with --data.".formatted(data));
        }
        var folder = new DataFolder(Folders.createPrivate(data));
        Files.createFile(folder.restoreMark());
        try {
            String begun = unpack(file, folder.root());
            Backends.startFor(folder, Restore::tellTheScheduler);
            Files.delete(folder.restoreMark());
            return begun;
        } catch (IOException | SQLException e) {
            FileUtils.cleanDirectory(folder.root().toFile());
            throw new StartupException(
                    "Nothing was restored, as %s is no whole backup of Sluice or the disk is full: %s"
                            .formatted(file, e),
                    e);
        }
    }

    private static String unpack(Path file, Path root) throws IOException {
        try (InputStream packed = Files.newInputStream(file);
                var plain = new GZIPInputStream(packed, 64 << 10);
                var tar = new TarArchiveInputStream(plain, UTF_8.name())) {
            TarArchiveEntry header = tar.getNextEntry();
            if (header == null || !header.getName().equals(Backup.HEADER)) {
                throw new IOException("it does not begin with " + Backup.HEADER);
            }
            String begun = new String(tar.readNBytes(100), UTF_8);
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                extract(entry, tar, entry.resolveIn(root));
            }
            // The checksum is at the very end.
            plain.transferTo(OutputStream.nullOutputStream());
            return begun;
        }
    }

    private static void extract(TarArchiveEntry entry, InputStream content, Path path) throws IOException {
        Files.createDirectories(entry.isDirectory() ? path : path.getParent(), permissions(true));
        if (!entry.isDirectory()) {
            boolean executable = (entry.getMode() & ArchiveWriter.EXECUTABLE) != 0;
            try (var channel = FileChannel.open(path, Set.of(CREATE_NEW, WRITE), permissions(executable))) {
                content.transferTo(Channels.newOutputStream(channel));
                channel.force(true);
            }
        }
    }

    private static FileAttribute<?> permissions(boolean executable) {
        return PosixFilePermissions.asFileAttribute(
                PosixFilePermissions.fromString(executable ? "rwx------" : "rw-------"));
    }

    private static void tellTheScheduler(Backends backends) throws SQLException {
        try (Connection connection = backends.database(Role.SCHEDULER).connect();
                var sql = connection.createStatement()) {
            sql.execute("select mark_restored()");
        }
    }
}

package dev.sluice.embedded;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Set;

/**
 * Copies a running {@link EmbeddedPostgres} by PostgreSQL's own procedure: the files as they are found, and the write-ahead
 * log that mends them. A server that starts on the copy has all databases as they were at one instant, the copy's end.
 */
public final class BaseBackup {
    private static final String WAL = "pg_wal";

    /** Folders whose content a server makes anew. */
    private static final Set<String> TRANSIENT = Set.of(
            WAL,
            "pg_dynshmem",
            "pg_notify",
            "pg_replslot",
            "pg_serial",
            "pg_snapshots",
            "pg_stat_tmp",
            "pg_subtrans",
            "pgsql_tmp");

    private static final Set<String> LEFT_OUT = Set.of("postmaster.pid", "postmaster.opts", "pg_internal.init");

    /** Takes the copy. Paths are those of the originals. */
    public interface Target {
        void addFolder(Path folder) throws IOException;

        /** The file may grow or shrink meanwhile. If it is gone, this throws {@link NoSuchFileException} and adds nothing. */
        void addFile(Path file) throws IOException;

        void addText(Path file, String text) throws IOException;
    }

    private BaseBackup() {}

    /** @param location as given to {@link EmbeddedPostgres#start} */
    public static void copy(Path location, Connection superuser, Target target) throws IOException, SQLException {
        Path data = PostgresFolder.dataIn(location);
        try (var sql = superuser.createStatement()) {
            // The slot keeps the log from being recycled. Like the backup, it ends with this connection.
            sql.execute("select pg_create_physical_replication_slot('backup_' || pg_backend_pid(), true, true)");
            sql.execute("select pg_backup_start('sluice', true)");
            copyFiles(data, target);
            ResultSet end = sql.executeQuery("select labelfile, pg_walfile_name(lsn) from pg_backup_stop(false)");
            end.next();
            String label = end.getString(1);
            String first = label.substring(label.indexOf("(file ") + "(file ".length(), label.indexOf(')'));
            copyLog(data.resolve(WAL), first, end.getString(2), target);
            target.addText(data.resolve("backup_label"), label);
        }
    }

    private static void copyFiles(Path data, Target target) throws IOException {
        Files.walkFileTree(data, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                target.addFolder(folder);
                return TRANSIENT.contains(nameOf(folder)) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (!attributes.isRegularFile()) {
                    throw new IOException(file + " is a link, and what lies behind it would be missing");
                }
                try {
                    if (!LEFT_OUT.contains(nameOf(file))) {
                        target.addFile(file);
                    }
                    return FileVisitResult.CONTINUE;
                } catch (NoSuchFileException e) {
                    return visitFileFailed(file, e);
                }
            }

            /** A table may be dropped at any time. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (failure instanceof NoSuchFileException) {
                    return FileVisitResult.CONTINUE;
                }
                throw failure;
            }
        });
    }

    private static void copyLog(Path folder, String first, String last, Target target) throws IOException {
        try (var files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                String name = nameOf(file);
                if (name.length() == first.length() && name.compareTo(first) >= 0 && name.compareTo(last) <= 0) {
                    target.addFile(file);
                }
            }
        }
    }

    private static String nameOf(Path path) {
        return String.valueOf(path.getFileName());
    }
}

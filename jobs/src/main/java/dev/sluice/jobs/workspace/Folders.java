package dev.sluice.jobs.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;

/** Removes what jobs have left behind. */
public final class Folders {

    private Folders() {}

    /**
     * Deletes a file, or a folder with all that is in it, read-only folders included. It follows no link, and changes
     * the mode of no file, because a file may be shared with the project cache.
     */
    public static void delete(Path path) throws IOException {
        var folders = new ArrayDeque<Path>();
        deleteOrPush(path, folders);
        while (!folders.isEmpty()) {
            Path folder = folders.element();
            if (!Files.isWritable(folder) || !Files.isReadable(folder) || !Files.isExecutable(folder)) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
            int depth = folders.size();
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) {
                    if (!unlink(entries, entry)) {
                        deleteOrPush(entry, folders);
                    }
                }
            }
            if (folders.size() == depth) {
                Files.delete(folders.pop());
            }
        }
    }

    static boolean isFolder(Path path) {
        return Files.isDirectory(path, NOFOLLOW_LINKS);
    }

    /** One system call with no path to look up, which is half the cost of the usual way. It fails on a folder. */
    private static boolean unlink(DirectoryStream<Path> folder, Path entry) {
        try {
            if (folder instanceof SecureDirectoryStream<Path> open) {
                open.deleteFile(entry.getFileName());
                return true;
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }

    private static void deleteOrPush(Path path, ArrayDeque<Path> folders) throws IOException {
        try {
            Files.deleteIfExists(path);
        } catch (DirectoryNotEmptyException e) {
            folders.push(path);
        }
    }
}

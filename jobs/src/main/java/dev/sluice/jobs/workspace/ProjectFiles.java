package dev.sluice.jobs.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import dev.sluice.flow.project.Archive;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a project, unpacked, from which working directories are filled.
 *
 * <p>Most files are copied. Large ones, and the definitions of jobs and flows, of which there may be thousands, are
 * hard links to a read-only file. Its owner can still change that, so ask {@link #isIntact} before each use.
 */
public final class ProjectFiles {
    private static final long LARGEST_COPY = 1 << 20;
    private static final int FEW = 50;
    private static final List<String> DEFINITIONS = List.of(".job", ".flow", ".project");

    private final Path folder;
    private final List<Item> items;
    private final long bytes;
    private final long copiedBytes;

    /** @param linked how the file has to look, if it is linked */
    private record Item(
            Path path, boolean isFolder, @Nullable Look linked) {}

    private record Look(long size, FileTime modified, Set<PosixFilePermission> mode) {

        static Look at(Path file) throws IOException {
            PosixFileAttributes attributes = attributes(file);
            return new Look(attributes.size(), attributes.lastModifiedTime(), attributes.permissions());
        }
    }

    private ProjectFiles(Path folder, List<Item> items, long bytes, long copiedBytes) {
        this.folder = folder;
        this.items = items;
        this.bytes = bytes;
        this.copiedBytes = copiedBytes;
    }

    /** @param folder a new one, which is this object's from now on */
    public static ProjectFiles unpack(Archive archive, Path folder) throws IOException {
        archive.extractTo(folder);
        var items = new ArrayList<Item>();
        long bytes = 0;
        long copiedBytes = 0;
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.skip(1).toList()) {
                PosixFileAttributes attributes = attributes(path);
                Look linked = isToBeLinked(path, attributes) ? protect(path, attributes) : null;
                items.add(new Item(folder.relativize(path), attributes.isDirectory(), linked));
                bytes += attributes.size();
                copiedBytes += linked == null ? attributes.size() : 0;
            }
        }
        return new ProjectFiles(folder, items, bytes, copiedBytes);
    }

    public Path folder() {
        return folder;
    }

    public long bytes() {
        return bytes;
    }

    /** What a working directory adds to the disk. */
    public long copiedBytes() {
        return copiedBytes;
    }

    /** Whether {@link #copyTo} takes about a millisecond at most. */
    public boolean isQuickToCopy() {
        return items.size() <= FEW && copiedBytes <= LARGEST_COPY;
    }

    /** Whether the folder is still there, and no job has changed a linked file. */
    public boolean isIntact() {
        try {
            for (Item item : items) {
                if (item.linked() != null && !item.linked().equals(Look.at(folder.resolve(item.path())))) {
                    return false;
                }
            }
            return Folders.isFolder(folder);
        } catch (IOException e) {
            return false;
        }
    }

    /** Makes a new working directory. */
    public void copyTo(Path directory) throws IOException {
        Files.createDirectory(directory);
        for (Item item : items) {
            place(item, directory.resolve(item.path()));
        }
    }

    /** Puts this version's files in place of those of the same name, and leaves all others. */
    public void layOver(Path directory) throws IOException {
        for (Item item : items) {
            Path target = directory.resolve(item.path());
            if (!item.isFolder() || !Folders.isFolder(target)) {
                Folders.delete(target);
                place(item, target);
            }
        }
    }

    private void place(Item item, Path target) throws IOException {
        Path source = folder.resolve(item.path());
        if (item.linked() == null || !link(source, target)) {
            Files.copy(source, target, NOFOLLOW_LINKS);
        }
    }

    /** False on a file system that has no hard links, or no more for this file. */
    private static boolean link(Path source, Path target) throws IOException {
        try {
            Files.createLink(target, source);
            return true;
        } catch (FileSystemException e) {
            return false;
        }
    }

    private static boolean isToBeLinked(Path path, PosixFileAttributes attributes) {
        return attributes.isRegularFile()
                && (attributes.size() > LARGEST_COPY || DEFINITIONS.stream().anyMatch(path.toString()::endsWith));
    }

    private static Look protect(Path file, PosixFileAttributes attributes) throws IOException {
        // Dated back, so that a change shows even if it comes within the same tick of the file system's clock.
        Files.setLastModifiedTime(
                file, FileTime.from(attributes.lastModifiedTime().toInstant().minusSeconds(2)));
        var mode = new HashSet<>(attributes.permissions());
        mode.removeAll(Set.of(OWNER_WRITE, GROUP_WRITE, OTHERS_WRITE));
        // It stays the executor's when a working directory goes to another OS user.
        mode.addAll(Set.of(GROUP_READ, OTHERS_READ));
        return Look.at(Files.setPosixFilePermissions(file, mode));
    }

    private static PosixFileAttributes attributes(Path path) throws IOException {
        return Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
    }
}

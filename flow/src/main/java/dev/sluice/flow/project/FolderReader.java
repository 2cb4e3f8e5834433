package dev.sluice.flow.project;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Lists a folder as {@code zip -r} would: links are followed, and what is neither file nor folder is left out. So is
 * what the {@link IgnoreRules} name.
 */
final class FolderReader extends SimpleFileVisitor<Path> {
    private final Path root;
    private final int rootLength;
    private final Listing listing;
    private final IgnoreRules ignored = new IgnoreRules();

    private FolderReader(Path root, Listing listing) {
        this.root = root;
        this.rootLength = FileNames.toText(root).length();
        this.listing = listing;
    }

    static void list(Path root, Listing listing) throws IOException {
        Files.walkFileTree(
                root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new FolderReader(root, listing));
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
        if (folder.equals(root)) {
            ignored.read(folder, "");
        } else if (ignored.leaveOut(nameOf(folder), true)) {
            return FileVisitResult.SKIP_SUBTREE;
        } else {
            listing.addFolder(nameOf(folder));
            ignored.read(folder, nameOf(folder) + "/");
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
        if (attributes.isRegularFile() && !ignored.leaveOut(nameOf(file), false)) {
            long size = attributes.size();
            var content = BoundedInputStream.builder().setPath(file).setMaxCount(size);
            listing.addFile(nameOf(file), new Entry(size, Files.isExecutable(file), content::get));
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException cause) throws IOException {
        if (!file.equals(root) && ignored.leaveOut(nameOf(file), Files.isDirectory(file))) {
            return FileVisitResult.CONTINUE;
        }
        if (cause instanceof FileSystemLoopException) {
            throw new ArchiveException(nameOf(file), "this link leads to a folder that contains it", "remove the link");
        }
        throw cause;
    }

    private String nameOf(Path path) {
        return FileNames.toText(path).substring(rootLength + 1);
    }
}

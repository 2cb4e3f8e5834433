package dev.sluice.flow.project;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/**
 * The files of a project, from a zip or a folder. Contents are streamed, no path leads outside the project, and no
 * more bytes come out than the limits allow. A fault of the archive is an {@link ArchiveException}.
 */
public final class Archive implements Closeable {
    private final Listing listing;
    private final Closeable source;

    private Archive(Listing listing, Closeable source) {
        this.listing = listing;
        this.source = source;
    }

    public static Archive open(Path zipOrFolder, Limits limits) throws IOException {
        if (!Files.isDirectory(zipOrFolder)) {
            return open(FileChannel.open(zipOrFolder), limits);
        }
        var listing = new Listing(limits);
        FolderReader.list(zipOrFolder.toRealPath(), listing);
        return new Archive(listing, () -> {});
    }

    /** @param zip is closed with the archive, or if that cannot be opened */
    public static Archive open(SeekableByteChannel zip, Limits limits) throws IOException {
        var listing = new Listing(limits);
        return new Archive(listing, ZipReader.list(zip, listing, limits));
    }

    /** The path of every file, such as {@code jobs/load.job}. */
    public SortedSet<String> files() {
        return Collections.unmodifiableSortedSet(listing.files.navigableKeySet());
    }

    public long size(String file) throws IOException {
        return entry(file).size();
    }

    public InputStream read(String file) throws IOException {
        return entry(file).content().get();
    }

    /**
     * Lays the project out in an empty or new folder, as its jobs are to find it.
     *
     * <p>The jobs of a Flow 2.0 project start in the root. If all its files are in one top folder, what is in that folder
     * also gets a relative link in the root, so that both {@code run.sh} and {@code top/run.sh} work.
     */
    public void extractTo(Path target) throws IOException {
        Files.createDirectories(target);
        for (String folder : listing.folders) {
            Files.createDirectory(FileNames.resolve(target, folder));
        }
        for (String file : files()) {
            Path copy = FileNames.resolve(target, file);
            try (InputStream content = read(file)) {
                Files.copy(content, copy);
            }
            if (entry(file).executable()) {
                Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rwxr-xr-x"));
            }
        }
        for (String path : pathsToLinkInRoot()) {
            Files.createSymbolicLink(FileNames.resolve(target, Listing.nameOf(path)), FileNames.toPath(path));
        }
    }

    /** Writes the project as a zip, execute bits included. The same files always give the same bytes. */
    public void packTo(Path zip) throws IOException {
        packTo(zip, done -> {});
    }

    /** @param progress told after each file how many bytes have been read */
    public void packTo(Path zip, LongConsumer progress) throws IOException {
        long done = 0;
        try (var out = new ZipArchiveOutputStream(zip)) {
            for (String folder : listing.folders) {
                out.putArchiveEntry(timelessEntry(folder + "/"));
                out.closeArchiveEntry();
            }
            for (String file : files()) {
                var packed = timelessEntry(file);
                packed.setUnixMode(UnixStat.FILE_FLAG
                        | (entry(file).executable() ? UnixStat.DEFAULT_DIR_PERM : UnixStat.DEFAULT_FILE_PERM));
                out.putArchiveEntry(packed);
                copy(file, out);
                done += size(file);
                progress.accept(done);
                out.closeArchiveEntry();
            }
        }
    }

    private static ZipArchiveEntry timelessEntry(String name) {
        var entry = new ZipArchiveEntry(name);
        entry.setTime(0);
        return entry;
    }

    /** Reads every file to its end, so that a damaged one is found now and not when a job needs it. */
    void verify() throws IOException {
        for (String file : files()) {
            copy(file, OutputStream.nullOutputStream());
        }
    }

    List<Problem> warnings() {
        return listing.warnings;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private List<String> pathsToLinkInRoot() {
        List<String> inRoot = directlyIn("");
        List<String> tops = inRoot.stream()
                .filter(name -> !name.startsWith(".") && !name.equals("__MACOSX"))
                .toList();
        if (tops.size() != 1 || !FileKind.isFlow2(files())) {
            return List.of();
        }
        return directlyIn(tops.get(0)).stream()
                .filter(path -> !listing.has(Listing.nameOf(path)))
                .toList();
    }

    private List<String> directlyIn(String folder) {
        return Stream.concat(listing.folders.stream(), files().stream())
                .filter(path -> Listing.folderOf(path).equals(folder))
                .toList();
    }

    private void copy(String file, OutputStream out) throws IOException {
        try (InputStream content = read(file)) {
            content.transferTo(out);
        }
    }

    private Entry entry(String file) throws NoSuchFileException {
        Entry entry = listing.files.get(file);
        if (entry == null) {
            throw new NoSuchFileException(file);
        }
        return entry;
    }
}

package dev.sluice.standalone.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.embedded.BaseBackup;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.io.IOUtils;

/** Writes files of a data folder as a gzipped tar, in which only the owner may read them. */
final class ArchiveWriter implements BaseBackup.Target, Closeable {
    static final int EXECUTABLE = 0100;
    private static final int READ_WRITE = 0600;

    private final Path root;
    private final TarArchiveOutputStream tar;

    ArchiveWriter(Path root, OutputStream out) throws IOException {
        var quick = new GzipParameters();
        quick.setCompressionLevel(Deflater.BEST_SPEED);
        quick.setBufferSize(64 << 10);
        this.root = root;
        this.tar = new TarArchiveOutputStream(new GzipCompressorOutputStream(out, quick), UTF_8.name());
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
    }

    /** A file or a folder, if it is there. A link counts as what it leads to, which another machine may not have. */
    void addAll(Path top) throws IOException {
        if (!Files.exists(top)) {
            return;
        }
        try (var paths = Files.walk(top, FileVisitOption.FOLLOW_LINKS)) {
            for (Path path : paths.toList()) {
                if (Files.isDirectory(path)) {
                    addFolder(path);
                } else if (Files.isRegularFile(path)) {
                    addFile(path);
                }
            }
        }
    }

    @Override
    public void addFolder(Path folder) throws IOException {
        begin(root.relativize(folder) + "/", 0, true);
        tar.closeArchiveEntry();
    }

    @Override
    public void addFile(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long size = channel.size();
            InputStream content = Channels.newInputStream(channel);
            begin(root.relativize(file).toString(), size, Files.isExecutable(file));
            long copied = IOUtils.copyLarge(content, tar, 0, size, new byte[64 << 10]);
            // It was cut meanwhile, and will be again when PostgreSQL replays its log.
            tar.write(new byte[Math.toIntExact(size - copied)]);
            tar.closeArchiveEntry();
        }
    }

    @Override
    public void addText(Path file, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        begin(root.relativize(file).toString(), bytes.length, false);
        tar.write(bytes);
        tar.closeArchiveEntry();
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }

    private void begin(String name, long size, boolean executable) throws IOException {
        var entry = new TarArchiveEntry(name);
        entry.setSize(size);
        entry.setMode(READ_WRITE | (executable ? EXECUTABLE : 0));
        tar.putArchiveEntry(entry);
    }
}

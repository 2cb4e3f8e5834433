package dev.sluice.flow.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry.NameSource;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.input.ProxyInputStream;

/** Lists a zip, and holds each entry to the size and checksum that it declares. */
final class ZipReader {
    private static final int ANY_EXECUTE_BIT = 0b001_001_001;

    private ZipReader() {}

    /** The entries can be read until the result is closed. */
    static Closeable list(SeekableByteChannel file, Listing listing, Limits limits) throws IOException {
        var channel = new MeteredChannel(file, limits);
        try {
            if (file.size() > limits.packedBytes()) {
                throw ArchiveException.tooLarge("packed", limits.packedBytes());
            }
            ZipFile zip = open(channel);
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                add(zip, entry, listing);
            }
            return zip;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private static ZipFile open(MeteredChannel channel) throws ArchiveException {
        try {
            ZipFile zip = ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setCharset("IBM437")
                    .get();
            channel.stopMetering();
            return zip;
        } catch (IOException | RuntimeException e) {
            throw e.getCause() instanceof ArchiveException pastLimit
                    ? pastLimit
                    : new ArchiveException("", "the file is not a zip, or only part of one", "make the zip again");
        }
    }

    private static void add(ZipFile zip, ZipArchiveEntry entry, Listing listing) throws ArchiveException {
        String name = nameOf(entry);
        if (name.endsWith("/") || name.endsWith("\\")) {
            listing.addFolder(name);
            return;
        }
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new ArchiveException(name, "the file is encrypted", "make the zip without a password");
        }
        if (!canUnpack(entry)) {
            throw new ArchiveException(
                    name, "the file is packed with an unsupported method", "make the zip with Deflate compression");
        }
        if (entry.isUnixSymlink()) {
            listing.warn(
                    name,
                    "this link becomes a plain file that holds the name of its target",
                    "put the file itself in the zip");
        }
        boolean executable = !entry.isUnixSymlink() && (entry.getUnixMode() & ANY_EXECUTE_BIT) != 0;
        listing.addFile(name, new Entry(entry.getSize(), executable, () -> new Content(zip, entry, name)));
    }

    /** The other methods need libraries that are not there, or have been out of use for decades. */
    private static boolean canUnpack(ZipArchiveEntry entry) {
        ZipMethod method = ZipMethod.getMethodByCode(entry.getMethod());
        return method == ZipMethod.STORED
                || method == ZipMethod.DEFLATED
                || method == ZipMethod.ENHANCED_DEFLATED
                || method == ZipMethod.BZIP2;
    }

    /** A name that is not marked as UTF-8 should be cp437, but many tools write UTF-8 and leave out the mark. */
    private static String nameOf(ZipArchiveEntry entry) {
        try {
            return entry.getNameSource() == NameSource.NAME
                    ? UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(entry.getRawName()))
                            .toString()
                    : entry.getName();
        } catch (CharacterCodingException notUtf8) {
            return entry.getName();
        }
    }

    /** Stops at the first byte past the declared size, which makes the limits on declared sizes hold for real ones. */
    private static final class Content extends ProxyInputStream {
        private final ZipArchiveEntry entry;
        private final String name;
        private long count;

        Content(ZipFile zip, ZipArchiveEntry entry, String name) throws ArchiveException {
            super(new CheckedInputStream(unpack(zip, entry, name), new CRC32()));
            this.entry = entry;
            this.name = name;
        }

        private static InputStream unpack(ZipFile zip, ZipArchiveEntry entry, String name) throws ArchiveException {
            try {
                return zip.getInputStream(entry);
            } catch (IOException e) {
                throw damaged(name, "cannot be unpacked");
            }
        }

        @Override
        protected void afterRead(int read) throws IOException {
            count += Math.max(read, 0);
            if (count > entry.getSize()) {
                throw damaged(name, "unpacks to more than the " + Limits.size(entry.getSize()) + " that it declares");
            }
            if (read < 0 && ((CheckedInputStream) in).getChecksum().getValue() != entry.getCrc()) {
                throw damaged(name, "does not match its checksum");
            }
        }

        @Override
        protected void handleIOException(IOException cause) throws IOException {
            throw cause instanceof ArchiveException ? cause : damaged(name, "cannot be unpacked");
        }

        private static ArchiveException damaged(String name, String how) {
            return new ArchiveException(name, "the zip is damaged: this file " + how, "make the zip again");
        }
    }
}

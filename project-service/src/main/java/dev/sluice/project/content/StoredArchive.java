package dev.sluice.project.content;

import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.jspecify.annotations.Nullable;

/** An archive where it lies in the database, so that reading one of its files does not fetch the others. */
final class StoredArchive implements SeekableByteChannel {
    /** Opening a zip reads a few bytes at the start of each file, so this is small. */
    private static final int BLOCK = 32 << 10;

    private final Contents contents;
    private final Content content;
    private byte[] block = {};
    private long blockStart;
    private long position;
    private boolean open = true;
    private @Nullable RuntimeException failure;

    StoredArchive(Contents contents, Content content) {
        this.contents = contents;
        this.content = content;
    }

    @Override
    public int read(ByteBuffer into) {
        if (position >= size()) {
            return -1;
        }
        int before = into.position();
        while (into.hasRemaining() && position < size()) {
            if (position < blockStart || position >= blockStart + block.length) {
                blockStart = position - position % BLOCK;
                fetch();
            }
            int from = (int) (position - blockStart);
            int length = Math.min(into.remaining(), block.length - from);
            into.put(block, from, length);
            position += length;
        }
        return into.position() - before;
    }

    private void fetch() {
        try {
            block = contents.readArchive(content, blockStart, BLOCK);
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    /** The zip reader takes a failure of the database for a damaged zip. */
    void rethrowFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long next) {
        if (next < 0) {
            throw new IllegalArgumentException("A position cannot be " + next);
        }
        position = next;
        return this;
    }

    @Override
    public long size() {
        return content.size();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        open = false;
    }
}

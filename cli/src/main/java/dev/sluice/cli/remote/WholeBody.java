package dev.sluice.cli.remote;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Fails if a reply ends before its announced length, which {@link java.net.HttpURLConnection} lets pass. */
final class WholeBody extends InputStream {
    private final InputStream body;
    private long missing;

    /** @param length negative if it is not known */
    WholeBody(InputStream body, long length) {
        this.body = body;
        this.missing = length;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = body.read(buffer, offset, length);
        if (count < 0 && missing > 0) {
            throw new EOFException("the reply broke off");
        }
        missing -= Math.max(0, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}

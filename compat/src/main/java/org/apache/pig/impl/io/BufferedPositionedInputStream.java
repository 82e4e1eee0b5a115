package org.apache.pig.impl.io;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A buffered stream that counts the bytes read from it. */
public class BufferedPositionedInputStream extends InputStream {
    private final InputStream in;
    private long position;

    public BufferedPositionedInputStream(InputStream in) {
        this(in, 0);
    }

    public BufferedPositionedInputStream(InputStream in, long position) {
        this.in = new BufferedInputStream(in);
        this.position = position;
    }

    public long getPosition() throws IOException {
        return position;
    }

    @Override
    public int read() throws IOException {
        int next = in.read();
        position += next < 0 ? 0 : 1;
        return next;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = in.read(target, offset, length);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public long skip(long count) throws IOException {
        long skipped = in.skip(count);
        position += skipped;
        return skipped;
    }

    /** The text up to a delimiter, or null at the end. */
    public @Nullable String readLine(Charset charset, byte delimiter) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = read();
        for (; next >= 0 && (byte) next != delimiter; next = read()) {
            line.write(next);
        }
        return next < 0 && line.size() == 0 ? null : line.toString(charset);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

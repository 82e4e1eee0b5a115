package org.apache.tools.bzip2r;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;

/** Reads a bzip2 file from the first block after a stream's position, as users' loaders do for a split. */
public class CBZip2InputStream extends InputStream {
    private final SplitCompressionInputStream blocks;

    /**
     * @param blockSize is not needed
     * @param end where the split ends. Reading can go on past it, so the caller stops once {@link #getPos} is greater
     */
    public CBZip2InputStream(FSDataInputStream file, int blockSize, long end) throws IOException {
        BZip2Codec codec = new BZip2Codec();
        codec.setConf(new Configuration(false));
        blocks = codec.createInputStream(file, null, file.getPos(), end, SplittableCompressionCodec.READ_MODE.BYBLOCK);
    }

    /** Where in the file the current block starts. */
    public long getPos() throws IOException {
        return blocks.getPos();
    }

    @Override
    public int read() throws IOException {
        return blocks.read();
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
        return length == 0 ? 0 : blocks.read(bytes, from, length);
    }

    @Override
    public void close() throws IOException {
        blocks.close();
    }
}

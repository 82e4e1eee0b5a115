package org.apache.pig;

import java.io.IOException;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.WritableByteArray;
import org.jspecify.annotations.Nullable;

/** Converts both ways for STREAM, without copying. */
public abstract class PigStreamingBase implements PigToStream, StreamToPig {
    @Override
    public final byte[] serialize(Tuple row) throws IOException {
        return serializeToBytes(row).toByteArray();
    }

    /** The row with its line end. The buffer may be used again for the next row. */
    public abstract WritableByteArray serializeToBytes(Tuple row) throws IOException;

    @Override
    public final Tuple deserialize(byte[] line) throws IOException {
        return deserialize(line, 0, line.length);
    }

    public abstract Tuple deserialize(byte[] bytes, int offset, int length) throws IOException;

    @Override
    public abstract @Nullable LoadCaster getLoadCaster() throws IOException;
}

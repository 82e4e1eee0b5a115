package org.apache.pig;

import java.io.IOException;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** Makes rows of the lines that a STREAM command writes. */
public interface StreamToPig {
    Tuple deserialize(byte[] line) throws IOException;

    @Nullable
    LoadCaster getLoadCaster() throws IOException;
}

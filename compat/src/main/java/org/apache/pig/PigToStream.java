package org.apache.pig;

import java.io.IOException;
import org.apache.pig.data.Tuple;

/** Makes the bytes that a STREAM command reads. */
public interface PigToStream {
    byte[] serialize(Tuple row) throws IOException;
}

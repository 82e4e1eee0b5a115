package org.apache.pig;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.data.Tuple;

/** A loader that can seek to a key. Joins here read it from its splits like any other. */
public interface IndexableLoadFunc {
    void initialize(Configuration conf) throws IOException;

    void seekNear(Tuple keys) throws IOException;

    void close() throws IOException;
}

package org.apache.pig;

import java.io.IOException;

/** A loader that {@code USING 'collected'} and {@code USING 'merge'} accept. Keys may span splits all the same. */
public interface CollectableLoadFunc {
    void ensureAllKeyInstancesInSameSplit() throws IOException;
}

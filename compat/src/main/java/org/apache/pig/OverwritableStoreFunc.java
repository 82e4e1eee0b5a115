package org.apache.pig;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;

/** A storer that may replace existing output. */
public interface OverwritableStoreFunc {
    boolean shouldOverwrite();

    /** Removes the old output, before the first row is written. */
    void cleanupOutput(POStore store, Job job) throws IOException;
}

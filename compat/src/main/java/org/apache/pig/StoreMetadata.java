package org.apache.pig;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;

/** A storer that records what it stored, once the rows are committed. */
public interface StoreMetadata {
    void storeStatistics(ResourceStatistics stats, String location, Job job) throws IOException;

    void storeSchema(ResourceSchema schema, String location, Job job) throws IOException;
}

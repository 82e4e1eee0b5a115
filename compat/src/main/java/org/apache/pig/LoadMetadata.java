package org.apache.pig;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** A loader that knows its data's schema, size or partitions. */
public interface LoadMetadata {
    /** Null if it is not known. */
    @Nullable
    ResourceSchema getSchema(String location, Job job) throws IOException;

    @Nullable
    ResourceStatistics getStatistics(String location, Job job) throws IOException;

    /** The fields by which the input is partitioned, or null. */
    String @Nullable [] getPartitionKeys(String location, Job job) throws IOException;

    /** Receives what a FILTER demands of the partition keys, before the input is listed. */
    void setPartitionFilter(Expression partitionFilter) throws IOException;
}

package org.apache.pig;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;

/** A wrapper for a storer that records metadata. */
public class StoreFuncMetadataWrapper extends StoreFuncWrapper implements StoreMetadata {
    protected StoreFuncMetadataWrapper() {}

    protected void setStoreFunc(StoreMetadata storer) {
        setStoreFunc((StoreFuncInterface) storer);
    }

    @Override
    public void storeStatistics(ResourceStatistics stats, String location, Job job) throws IOException {
        ((StoreMetadata) wrapped()).storeStatistics(stats, location, job);
    }

    @Override
    public void storeSchema(ResourceSchema schema, String location, Job job) throws IOException {
        ((StoreMetadata) wrapped()).storeSchema(schema, location, job);
    }
}

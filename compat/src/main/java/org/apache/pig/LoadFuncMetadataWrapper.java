package org.apache.pig;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** A wrapper for a loader that has metadata. */
public class LoadFuncMetadataWrapper extends LoadFuncWrapper implements LoadMetadata {
    protected LoadFuncMetadataWrapper() {}

    protected void setLoadFunc(LoadMetadata loader) {
        setLoadFunc((LoadFunc) loader);
    }

    @Override
    public @Nullable ResourceSchema getSchema(String location, Job job) throws IOException {
        return metadata().getSchema(location, job);
    }

    @Override
    public @Nullable ResourceStatistics getStatistics(String location, Job job) throws IOException {
        return metadata().getStatistics(location, job);
    }

    @Override
    public String @Nullable [] getPartitionKeys(String location, Job job) throws IOException {
        return metadata().getPartitionKeys(location, job);
    }

    @Override
    public void setPartitionFilter(Expression filter) throws IOException {
        metadata().setPartitionFilter(filter);
    }

    private LoadMetadata metadata() {
        return (LoadMetadata) loadFunc();
    }
}

package org.apache.pig;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** A storer. Most extend {@link StoreFunc}; a class that is also a loader implements this. */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public interface StoreFuncInterface {
    String relToAbsPathForStoreLocation(String location, Path curDir) throws IOException;

    OutputFormat getOutputFormat() throws IOException;

    /** Tells the OutputFormat where to write. It is called several times, while planning and in each task. */
    void setStoreLocation(String location, Job job) throws IOException;

    /** Called while planning, if the relation has a schema. */
    void checkSchema(ResourceSchema schema) throws IOException;

    void prepareToWrite(RecordWriter writer) throws IOException;

    void putNext(Tuple row) throws IOException;

    /** Gives each instance for one STORE the same key for its {@code UDFContext} properties. */
    void setStoreFuncUDFContextSignature(String signature);

    void cleanupOnFailure(String location, Job job) throws IOException;

    void cleanupOnSuccess(String location, Job job) throws IOException;

    default void addCredentials(Credentials credentials, Configuration conf) {}

    default @Nullable Boolean supportsParallelWriteToStoreLocation() {
        return null;
    }
}

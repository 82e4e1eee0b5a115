package org.apache.pig;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.pig.data.Tuple;
import trotter.compat.code.UserCodeContext;

/**
 * The base of users' storers.
 *
 * <p>Planning uses several instances. It calls setStoreFuncUDFContextSignature, relToAbsPathForStoreLocation and checkSchema.
 * Before the batch starts, it calls setStoreLocation, getOutputFormat and that format's checkOutputSpecs.
 *
 * <p>A new instance writes each part, which ends with the committer's commitTask. After the last part come commitJob,
 * storeSchema and cleanupOnSuccess. After a failure come abortJob and cleanupOnFailure.
 */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public abstract class StoreFunc implements StoreFuncInterface {
    @Override
    public String relToAbsPathForStoreLocation(String location, Path curDir) throws IOException {
        return LoadFunc.getAbsolutePath(location, curDir);
    }

    @Override
    public abstract OutputFormat getOutputFormat() throws IOException;

    @Override
    public abstract void setStoreLocation(String location, Job job) throws IOException;

    @Override
    public void checkSchema(ResourceSchema schema) throws IOException {}

    @Override
    public abstract void prepareToWrite(RecordWriter writer) throws IOException;

    @Override
    public abstract void putNext(Tuple row) throws IOException;

    @Override
    public void setStoreFuncUDFContextSignature(String signature) {}

    @Override
    public void cleanupOnFailure(String location, Job job) throws IOException {
        cleanupOnFailureImpl(location, job);
    }

    @Override
    public void cleanupOnSuccess(String location, Job job) throws IOException {}

    /** Removes the location and all in it. */
    public static void cleanupOnFailureImpl(String location, Job job) throws IOException {
        Path path = new Path(location);
        path.getFileSystem(job.getConfiguration()).delete(path, true);
    }

    public final void warn(String message, Enum<?> kind) {
        UserCodeContext.warnOrLog(this, message, kind);
    }
}

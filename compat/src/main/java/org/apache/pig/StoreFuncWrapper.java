package org.apache.pig;

import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** A storer that hands each call to another. */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public class StoreFuncWrapper implements StoreFuncInterface {
    private @Nullable StoreFuncInterface wrapped;

    protected StoreFuncWrapper() {}

    protected void setStoreFunc(StoreFuncInterface storer) {
        wrapped = storer;
    }

    final StoreFuncInterface wrapped() {
        return Objects.requireNonNull(wrapped, "call setStoreFunc first, in the constructor");
    }

    /** The name of the method that is this many calls above the caller. */
    protected String getMethodName(int depth) {
        return Thread.currentThread().getStackTrace()[depth + 2].getMethodName();
    }

    @Override
    public String relToAbsPathForStoreLocation(String location, Path curDir) throws IOException {
        return wrapped().relToAbsPathForStoreLocation(location, curDir);
    }

    @Override
    public OutputFormat getOutputFormat() throws IOException {
        return wrapped().getOutputFormat();
    }

    @Override
    public void setStoreLocation(String location, Job job) throws IOException {
        wrapped().setStoreLocation(location, job);
    }

    @Override
    public void checkSchema(ResourceSchema schema) throws IOException {
        wrapped().checkSchema(schema);
    }

    @Override
    public void prepareToWrite(RecordWriter writer) throws IOException {
        wrapped().prepareToWrite(writer);
    }

    @Override
    public void putNext(Tuple row) throws IOException {
        wrapped().putNext(row);
    }

    @Override
    public void setStoreFuncUDFContextSignature(String signature) {
        wrapped().setStoreFuncUDFContextSignature(signature);
    }

    @Override
    public void cleanupOnFailure(String location, Job job) throws IOException {
        wrapped().cleanupOnFailure(location, job);
    }

    @Override
    public void cleanupOnSuccess(String location, Job job) throws IOException {
        wrapped().cleanupOnSuccess(location, job);
    }
}

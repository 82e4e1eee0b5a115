package org.apache.pig;

import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** A loader that hands each call to another. */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public class LoadFuncWrapper extends LoadFunc {
    private @Nullable LoadFunc wrapped;

    protected LoadFuncWrapper() {}

    protected void setLoadFunc(LoadFunc loader) {
        wrapped = loader;
    }

    protected LoadFunc loadFunc() {
        return Objects.requireNonNull(wrapped, "call setLoadFunc first, in the constructor");
    }

    /** The name of the method that is this many calls above the caller. */
    protected String getMethodName(int depth) {
        return Thread.currentThread().getStackTrace()[depth + 2].getMethodName();
    }

    @Override
    public String relativeToAbsolutePath(String location, Path curDir) throws IOException {
        return loadFunc().relativeToAbsolutePath(location, curDir);
    }

    @Override
    public void setLocation(String location, Job job) throws IOException {
        loadFunc().setLocation(location, job);
    }

    @Override
    public InputFormat getInputFormat() throws IOException {
        return loadFunc().getInputFormat();
    }

    @Override
    public @Nullable LoadCaster getLoadCaster() throws IOException {
        return loadFunc().getLoadCaster();
    }

    @Override
    public void prepareToRead(RecordReader reader, PigSplit split) throws IOException {
        loadFunc().prepareToRead(reader, split);
    }

    @Override
    public @Nullable Tuple getNext() throws IOException {
        return loadFunc().getNext();
    }

    @Override
    public void setUDFContextSignature(String signature) {
        loadFunc().setUDFContextSignature(signature);
    }
}

package org.apache.pig.impl.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.Expression;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadFuncWrapper;
import org.apache.pig.LoadMetadata;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.shims.HadoopShims;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.storage.SplitReader;

/** Reads a location through another loader, split after split. Call only {@link #getNext}. */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public class ReadToEndLoader extends LoadFuncWrapper implements LoadMetadata, Closeable {
    private final SplitReader rows;

    /** @param firstSplit how many splits to skip */
    public ReadToEndLoader(LoadFunc loader, Configuration conf, String location, int firstSplit) throws IOException {
        this(loader, conf, location, firstSplit, "read-to-end " + location);
    }

    public ReadToEndLoader(LoadFunc loader, Configuration conf, String location, int firstSplit, String signature)
            throws IOException {
        this(
                loader,
                conf,
                location,
                signature,
                splits -> splits.subList(Math.min(firstSplit, splits.size()), splits.size()));
    }

    public ReadToEndLoader(LoadFunc loader, Configuration conf, String location, int[] chosen) throws IOException {
        this(
                loader,
                conf,
                location,
                "read-to-end " + location,
                splits -> Arrays.stream(chosen).mapToObj(splits::get).toList());
    }

    private ReadToEndLoader(
            LoadFunc loader,
            Configuration conf,
            String location,
            String signature,
            UnaryOperator<List<InputSplit>> choose)
            throws IOException {
        setLoadFunc(loader);
        Job job = Job.getInstance(conf);
        loader.setUDFContextSignature(signature);
        loader.setLocation(location, job);
        InputFormat<?, ?> format = loader.getInputFormat();
        try {
            PigSplit splits = new PigSplit(choose.apply(format.getSplits(job)).toArray(new InputSplit[0]), 0, null, 0);
            rows = new SplitReader(
                    loader,
                    format,
                    splits,
                    new TaskAttemptContextImpl(job.getConfiguration(), HadoopShims.getNewTaskAttemptID()));
        } catch (InterruptedException interrupted) {
            throw new IOException(interrupted);
        }
    }

    @Override
    public @Nullable Tuple getNext() throws IOException {
        try {
            return rows.next();
        } catch (InterruptedException interrupted) {
            throw new IOException(interrupted);
        }
    }

    @Override
    public void prepareToRead(RecordReader reader, PigSplit split) {
        throw new UnsupportedOperationException("a ReadToEndLoader opens its own splits");
    }

    @Override
    public @Nullable ResourceSchema getSchema(String location, Job job) throws IOException {
        return loadFunc() instanceof LoadMetadata metadata ? metadata.getSchema(location, job) : null;
    }

    @Override
    public @Nullable ResourceStatistics getStatistics(String location, Job job) throws IOException {
        return loadFunc() instanceof LoadMetadata metadata ? metadata.getStatistics(location, job) : null;
    }

    @Override
    public String @Nullable [] getPartitionKeys(String location, Job job) throws IOException {
        return loadFunc() instanceof LoadMetadata metadata ? metadata.getPartitionKeys(location, job) : null;
    }

    @Override
    public void setPartitionFilter(Expression filter) throws IOException {
        if (loadFunc() instanceof LoadMetadata metadata) {
            metadata.setPartitionFilter(filter);
        }
    }

    /** Needed only if it is not read to the end. */
    @Override
    public void close() throws IOException {
        rows.close();
    }
}

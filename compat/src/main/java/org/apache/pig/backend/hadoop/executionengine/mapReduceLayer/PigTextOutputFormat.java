package org.apache.pig.backend.hadoop.executionengine.mapReduceLayer;

import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.storage.TextRows;

/** Writes rows as PigStorage does. */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public class PigTextOutputFormat extends TextOutputFormat<WritableComparable, Tuple> {
    private final byte[] delimiter;

    public PigTextOutputFormat(byte delimiter) {
        this(new byte[] {delimiter});
    }

    public PigTextOutputFormat(byte[] delimiter) {
        this.delimiter = delimiter;
    }

    @Override
    public RecordWriter<WritableComparable, Tuple> getRecordWriter(TaskAttemptContext task)
            throws IOException, InterruptedException {
        Configuration conf = task.getConfiguration();
        CompressionCodec codec = getCompressOutput(task)
                ? ReflectionUtils.newInstance(getOutputCompressorClass(task, GzipCodec.class), conf)
                : null;
        Path part = getDefaultWorkFile(task, codec == null ? "" : codec.getDefaultExtension());
        DataOutputStream file = part.getFileSystem(conf).create(part, false);
        return new PigLineRecordWriter(
                codec == null ? file : new DataOutputStream(codec.createOutputStream(file)), delimiter);
    }

    /** Writes a line for each row, and ignores the key. */
    protected static class PigLineRecordWriter extends TextOutputFormat.LineRecordWriter<WritableComparable, Tuple> {
        private final byte[] delimiter;

        public PigLineRecordWriter(DataOutputStream out, byte delimiter) {
            this(out, new byte[] {delimiter});
        }

        private PigLineRecordWriter(DataOutputStream out, byte[] delimiter) {
            super(out);
            this.delimiter = delimiter;
        }

        @Override
        public synchronized void write(@Nullable WritableComparable key, Tuple row) throws IOException {
            TextRows.line(row, delimiter).drainTo(out);
        }
    }
}

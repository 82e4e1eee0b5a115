package org.apache.pig.builtin.mock;

import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.data.Tuple;

/** A list of rows as one split. */
final class MemoryInput extends InputFormat<NullWritable, Tuple> {
    private final List<Tuple> rows;

    MemoryInput(List<Tuple> rows) {
        this.rows = rows;
    }

    @Override
    public List<InputSplit> getSplits(JobContext job) {
        return List.of(new FileSplit(new Path("memory"), 0, rows.size(), new String[0]));
    }

    @Override
    public RecordReader<NullWritable, Tuple> createRecordReader(InputSplit split, TaskAttemptContext task) {
        return new RecordReader<>() {
            private int current = -1;

            @Override
            public void initialize(InputSplit whole, TaskAttemptContext context) {}

            @Override
            public boolean nextKeyValue() {
                return ++current < rows.size();
            }

            @Override
            public NullWritable getCurrentKey() {
                return NullWritable.get();
            }

            @Override
            public Tuple getCurrentValue() {
                return rows.get(current);
            }

            @Override
            public float getProgress() {
                return 0;
            }

            @Override
            public void close() {}
        };
    }
}

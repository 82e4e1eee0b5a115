package org.apache.pig.builtin.mock;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.pig.data.Tuple;

/** Keeps each task's rows under its id. */
final class MemoryOutput extends NullOutputFormat<NullWritable, Tuple> {
    private final Map<String, List<Tuple>> parts;

    MemoryOutput(Map<String, List<Tuple>> parts) {
        this.parts = parts;
    }

    @Override
    public RecordWriter<NullWritable, Tuple> getRecordWriter(TaskAttemptContext task) {
        List<Tuple> rows = new ArrayList<>();
        return new RecordWriter<>() {
            @Override
            public void write(NullWritable key, Tuple row) {
                rows.add(row);
            }

            @Override
            public void close(TaskAttemptContext ended) {
                parts.put(ended.getTaskAttemptID().toString(), rows);
            }
        };
    }
}

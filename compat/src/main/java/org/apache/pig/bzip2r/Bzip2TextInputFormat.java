package org.apache.pig.bzip2r;

import java.io.IOException;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigFileInputFormat;

/** Lines of bzip2 files, which Hadoop's own line reader can split. */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public class Bzip2TextInputFormat extends PigFileInputFormat {
    @Override
    public RecordReader createRecordReader(InputSplit split, TaskAttemptContext task)
            throws IOException, InterruptedException {
        return new TextInputFormat().createRecordReader(split, task);
    }
}

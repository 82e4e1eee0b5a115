package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import trotter.engine.remote.JobSerializer;

/**
 * Gives Hadoop the {@link MapSplit}s that the client has planned. Its reader has no records, because each task reads
 * its own input.
 */
public final class MapSplitFormat extends InputFormat<NullWritable, NullWritable> {
    /** The configuration key of a file with the splits. It is on the client's machine, where Hadoop asks for them. */
    static final String SPLITS_KEY = "trotter.maps";

    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
        return Arrays.stream(JobSerializer.deserialize(
                        Files.readAllBytes(Path.of(job.getConfiguration().get(SPLITS_KEY))), MapSplit.Content[].class))
                .<InputSplit>map(MapSplit::new)
                .toList();
    }

    @Override
    public RecordReader<NullWritable, NullWritable> createRecordReader(InputSplit split, TaskAttemptContext task) {
        return new EmptyRecordReader() {
            @Override
            public float getProgress() {
                return ((MapSplit) split).progress();
            }
        };
    }
}

package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;

/** The reducer of all our MapReduce jobs. It runs one task on the partitions that the shuffle delivers. */
public final class TaskReducer extends Reducer<BytesWritable, BytesWritable, NullWritable, NullWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        TaskClassLoader.install();
        MapReduceJobSpec spec = MapReduceJobSpec.read(context.getConfiguration());
        MapReduceShuffle.BlockReceiver receiver = new MapReduceShuffle.BlockReceiver(context);
        Set<Integer> failed = new HashSet<>(spec.failedSinks());
        failed.addAll(receiver.failedSinks());
        try (MapReduceTransport transport = new MapReduceTransport(spec, context, List.of(), null, receiver)) {
            AttemptRunner.attempt(
                    spec,
                    spec.reducers().get(context.getTaskAttemptID().getTaskID().getId()),
                    failed,
                    transport,
                    context,
                    MRJobConfig.REDUCE_MAX_ATTEMPTS,
                    // Hadoop itself knows how much of its input a reducer has read.
                    fraction -> context.progress());
        }
    }
}

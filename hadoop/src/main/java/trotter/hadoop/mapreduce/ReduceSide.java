package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;

/** Runs the task whose partitions it is sent. */
public final class ReduceSide extends Reducer<BytesWritable, BytesWritable, NullWritable, NullWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        MapReduceJobSpec orders = MapReduceJobSpec.read(context.getConfiguration());
        Shuffle.Receiver receiver = new Shuffle.Receiver(context);
        Set<Integer> failed = new HashSet<>(orders.failedSinks());
        failed.addAll(receiver.failedSinks());
        try (MapReduceShuffleIo conveyor = new MapReduceShuffleIo(
                orders, context.getConfiguration(), context.getTaskAttemptID().toString(), List.of(), null, receiver)) {
            Tasks.attempt(
                    orders,
                    orders.reducers().get(context.getTaskAttemptID().getTaskID().getId()),
                    failed,
                    conveyor,
                    context,
                    MRJobConfig.REDUCE_MAX_ATTEMPTS);
        }
    }
}

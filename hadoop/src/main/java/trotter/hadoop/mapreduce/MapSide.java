package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import trotter.engine.task.Resources;

/** Does a {@link MapSplit}. */
public final class MapSide extends Mapper<NullWritable, NullWritable, BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        MapReduceJobSpec orders = MapReduceJobSpec.read(context.getConfiguration());
        MapSplit.Content work = ((MapSplit) context.getInputSplit()).content();
        Shuffle.Sender sender = new Shuffle.Sender(context);
        if (work.task() == null) {
            passOn(work.files(), orders, sender);
            return;
        }
        try (MapReduceShuffleIo conveyor = new MapReduceShuffleIo(
                orders,
                context.getConfiguration(),
                context.getTaskAttemptID().toString(),
                work.files(),
                sender,
                null)) {
            sender.sendFailed(Tasks.attempt(
                    orders, work.task(), orders.failedSinks(), conveyor, context, MRJobConfig.MAP_MAX_ATTEMPTS));
        }
    }

    private static void passOn(List<BlockFile> files, MapReduceJobSpec orders, Shuffle.Sender sender)
            throws IOException, InterruptedException {
        try (Resources resources = new Resources()) {
            for (BlockFile file : files) {
                for (Iterator<BlockFile.Block> blocks = BlockFile.read(List.of(file), resources); blocks.hasNext(); ) {
                    BlockFile.Block block = blocks.next();
                    sender.send(
                            orders.reducer(file.exchange(), block.partition()),
                            file.exchange().id(),
                            block);
                }
            }
        }
    }
}

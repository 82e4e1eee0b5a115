package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import trotter.engine.task.Resources;

/** The mapper of all our MapReduce jobs. Its {@link MapSplit} says whether to run a task or to forward block files. */
public final class TaskMapper extends Mapper<NullWritable, NullWritable, BytesWritable, BytesWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        MapReduceJobSpec spec = MapReduceJobSpec.read(context.getConfiguration());
        MapSplit.Content content = ((MapSplit) context.getInputSplit()).content();
        MapReduceShuffle.BlockSender sender = new MapReduceShuffle.BlockSender(context);
        if (content.task() == null) {
            forward(content.files(), spec, sender);
            return;
        }
        try (MapReduceTransport transport = new MapReduceTransport(spec, context, content.files(), sender, null)) {
            sender.sendFailed(AttemptRunner.attempt(
                    spec, content.task(), spec.failedSinks(), transport, context, MRJobConfig.MAP_MAX_ATTEMPTS));
        }
    }

    private static void forward(List<BlockFile> files, MapReduceJobSpec spec, MapReduceShuffle.BlockSender sender)
            throws IOException, InterruptedException {
        try (Resources resources = new Resources()) {
            for (BlockFile file : files) {
                for (BlockFile.Block block : BlockFile.read(List.of(file), resources)) {
                    sender.send(
                            spec.reducer(file.exchange(), block.partition()),
                            file.exchange().id(),
                            block);
                }
            }
        }
    }
}

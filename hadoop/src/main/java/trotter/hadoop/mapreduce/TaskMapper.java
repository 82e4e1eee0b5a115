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
        TaskClassLoader.install();
        MapReduceJobSpec spec = MapReduceJobSpec.read(context.getConfiguration());
        MapSplit split = (MapSplit) context.getInputSplit();
        MapSplit.Content content = split.content();
        AttemptRunner.Heartbeat heartbeat = fraction -> {
            split.setProgress((float) fraction);
            // Hadoop asks for a map's progress only after it has asked for a record.
            context.nextKeyValue();
        };
        MapReduceShuffle.BlockSender sender = new MapReduceShuffle.BlockSender(context);
        if (content.task() == null) {
            forward(split, spec, sender, heartbeat);
            return;
        }
        try (MapReduceTransport transport = new MapReduceTransport(spec, context, content.files(), sender, null)) {
            sender.sendFailed(AttemptRunner.attempt(
                    spec,
                    content.task(),
                    spec.failedSinks(),
                    transport,
                    context,
                    MRJobConfig.MAP_MAX_ATTEMPTS,
                    heartbeat));
        }
    }

    private static void forward(
            MapSplit split,
            MapReduceJobSpec spec,
            MapReduceShuffle.BlockSender sender,
            AttemptRunner.Heartbeat heartbeat)
            throws IOException, InterruptedException {
        try (Resources resources = new Resources()) {
            double total = Math.max(1, split.getLength());
            long sent = 0;
            for (BlockFile file : split.content().files()) {
                for (BlockFile.Block block : BlockFile.read(List.of(file), resources)) {
                    sender.send(
                            spec.reducer(file.exchange(), block.partition()),
                            file.exchange().id(),
                            block);
                    sent += block.bytes().length;
                    heartbeat.send(sent / total);
                }
            }
        }
    }
}

package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.RemoteTransport;
import trotter.engine.task.Resources;
import trotter.formats.file.LocalFileSystem;
import trotter.formats.file.Place;

/**
 * Sends and fetches one attempt's blocks. Those for a reducer of the same MapReduce job go through Hadoop's shuffle,
 * and all others through files.
 */
final class MapReduceTransport extends RemoteTransport implements AutoCloseable {
    private final MapReduceJobSpec spec;
    private final TaskAttemptContext context;
    private final List<BlockFile> inputs;
    private final MapReduceShuffle.@Nullable BlockSender sender;
    private final MapReduceShuffle.@Nullable BlockReceiver receiver;
    private final Map<List<Integer>, BlockFile.BlockWriter> writers = new HashMap<>();
    private final Resources resources = new Resources();

    /** A map has input files and a sender, and a reducer has a receiver. */
    MapReduceTransport(
            MapReduceJobSpec spec,
            TaskAttemptContext context,
            List<BlockFile> inputs,
            MapReduceShuffle.@Nullable BlockSender sender,
            MapReduceShuffle.@Nullable BlockReceiver receiver) {
        this.spec = spec;
        this.context = context;
        this.inputs = inputs;
        this.sender = sender;
        this.receiver = receiver;
    }

    @Override
    protected void send(Exchange exchange, int partition, long order, byte[] bytes) {
        BlockFile.Block block = new BlockFile.Block(partition, order, bytes);
        int reducer = spec.reducer(exchange, partition);
        try {
            if (sender != null && reducer >= 0) {
                sender.send(reducer, exchange.id(), block);
            } else {
                writer(exchange, writerOf(order)).write(block);
            }
        } catch (IOException | InterruptedException failure) {
            throw MapReduceShuffle.ioFailure(failure);
        }
    }

    private BlockFile.BlockWriter writer(Exchange exchange, int number) throws IOException {
        List<Integer> key = List.of(exchange.id(), number);
        BlockFile.BlockWriter writer = writers.get(key);
        if (writer == null) {
            BlockFile.BlockWriter made = new BlockFile.BlockWriter(
                    spec.folder().resolve(context.getTaskAttemptID() + "-" + exchange.id() + "-" + number),
                    exchange,
                    number);
            resources.onClose(() -> IOUtils.closeStream(made));
            writers.put(key, made);
            return made;
        }
        return writer;
    }

    @Override
    public Iterator<byte[]> read(Exchange exchange, int partition) {
        if (exchange.broadcast()) {
            BlockFile sent = Objects.requireNonNull(spec.broadcasts().get(exchange.id()));
            Place copy = new Place(
                    new LocalFileSystem(),
                    MapReduceJobSpec.localFile(
                                    context.getConfiguration(), sent.place().name())
                            .toString(),
                    "/");
            return BlockFile.contents(
                    List.of(new BlockFile(copy, exchange, 0, 0, sent.blocks(), sent.bytes())), resources);
        }
        return receiver != null
                ? receiver.read(exchange, partition)
                : BlockFile.contents(
                        inputs.stream()
                                .filter(file -> file.exchange().equals(exchange) && file.partition() == partition)
                                .toList(),
                        resources);
    }

    /** Closes the block files that the attempt wrote, and returns them. */
    List<BlockFile> finish() throws IOException {
        for (BlockFile.BlockWriter writer : writers.values()) {
            writer.close();
        }
        return writers.values().stream().map(BlockFile.BlockWriter::file).toList();
    }

    @Override
    public void close() {
        resources.close();
    }
}

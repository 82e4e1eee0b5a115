package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.ReduceContext;
import trotter.engine.exchange.Exchange;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * Blocks as the records of Hadoop's shuffle. Keys sort as bytes into the order in which a task reads:
 *
 * <pre>
 * reducer (4)  partition + 1 (4)  exchange (4)  order (8)  fragment (4)  length of the whole block (4)
 * </pre>
 *
 * Before the first partition come the sinks that have failed in a map, each in the place of an exchange.
 */
public final class Shuffle extends Partitioner<BytesWritable, BytesWritable> {
    /** A record near the size of the sort buffer would make Hadoop spill it alone. */
    private static final int FRAGMENT_BYTES = 256 << 10;

    private static final int KEY_BYTES = 28;
    private static final int PARTITION = 4;
    private static final int EXCHANGE = 8;
    private static final int LENGTH = 24;

    @Override
    public int getPartition(BytesWritable key, BytesWritable value, int reducers) {
        return ByteBuffer.wrap(key.getBytes()).getInt();
    }

    /** The maps' end. */
    record Sender(MapContext<?, ?, BytesWritable, BytesWritable> context) {
        void send(int reducer, int exchange, BlockFile.Block block) throws IOException, InterruptedException {
            byte[] bytes = block.bytes();
            int from = 0;
            do {
                int to = from + Math.min(FRAGMENT_BYTES, bytes.length - from);
                byte[] key = ByteBuffer.allocate(KEY_BYTES)
                        .putInt(reducer)
                        .putInt(block.partition() + 1)
                        .putInt(exchange)
                        .putLong(block.order())
                        .putInt(from)
                        .putInt(bytes.length)
                        .array();
                context.write(
                        new BytesWritable(key),
                        new BytesWritable(to - from == bytes.length ? bytes : Arrays.copyOfRange(bytes, from, to)));
                from = to;
            } while (from < bytes.length);
        }

        /** Tells every reducer, so that none hands part of the rows to a storer or a command. */
        void sendFailed(Set<Integer> sinks) throws IOException, InterruptedException {
            for (int reducer = 0; reducer < context.getNumReduceTasks(); reducer++) {
                for (int sink : sinks) {
                    send(reducer, sink, new BlockFile.Block(-1, 0, new byte[0]));
                }
            }
        }
    }

    /** A reducer's end, which only ever moves forward. */
    static final class Receiver {
        private final ReduceContext<BytesWritable, BytesWritable, ?, ?> context;
        private final Set<Integer> failedSinks = new HashSet<>();

        /** The partition and exchange of the current record, as one number. */
        private long position;

        private long lastAsked = -1;

        Receiver(ReduceContext<BytesWritable, BytesWritable, ?, ?> context) {
            this.context = context;
            for (advance(); position < position(0, 0); advance()) {
                failedSinks.add((int) position);
            }
        }

        Set<Integer> failedSinks() {
            return failedSinks;
        }

        Iterator<byte[]> read(Exchange exchange, int partition) {
            long wanted = position(partition, exchange.id());
            if (wanted <= lastAsked) {
                throw new IllegalStateException("partition " + partition + " of " + exchange + " is read out of order");
            }
            lastAsked = wanted;
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    if (lastAsked != wanted && !ended) {
                        throw new IllegalStateException(exchange + " is read after a later one");
                    }
                    while (!ended && position < wanted) {
                        advance();
                    }
                    ended |= position != wanted;
                    return !ended;
                }

                private boolean ended;

                @Override
                public byte[] next() {
                    if (!hasNext()) {
                        throw new NoSuchElementException();
                    }
                    return block();
                }
            };
        }

        private byte[] block() {
            try {
                ByteBuffer block = ByteBuffer.allocate(
                        ByteBuffer.wrap(context.getCurrentKey().getBytes()).getInt(LENGTH));
                do {
                    block.put(
                            context.getCurrentValue().getBytes(),
                            0,
                            context.getCurrentValue().getLength());
                    advance();
                } while (block.hasRemaining());
                return block.array();
            } catch (IOException | InterruptedException failure) {
                throw lost(failure);
            }
        }

        private void advance() {
            try {
                ByteBuffer key = context.nextKeyValue()
                        ? ByteBuffer.wrap(context.getCurrentKey().getBytes())
                        : null;
                position = key == null ? Long.MAX_VALUE : position(key.getInt(PARTITION) - 1, key.getInt(EXCHANGE));
            } catch (IOException | InterruptedException failure) {
                throw lost(failure);
            }
        }

        private static long position(int partition, int exchange) {
            return (partition + 1L) << Integer.SIZE | exchange;
        }
    }

    /** The failure of an attempt that could not move its blocks. */
    static ScriptException lost(Exception failure) {
        return new ScriptException(
                List.of(Diagnostic.error("a task could not pass its rows on: " + failure.getMessage(), null)
                        .withNote("check the free space on the nodes' local disks and in "
                                + Setting.TEMPORARY_FOLDER.key())),
                failure);
    }
}

package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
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
 * Carries blocks through Hadoop's shuffle. Each record's key has these fields, so that sorting keys as bytes gives the
 * order in which a task reads:
 *
 * <pre>
 * reducer (4)  partition + 1 (4)  exchange (4)  order (8)  fragment (4)  length of the whole block (4)
 * </pre>
 *
 * <p>A sink that failed in a map task is sent as a record with partition -1 and the sink's id as its exchange, so a
 * reducer learns of it before it reads any rows.
 */
public final class MapReduceShuffle extends Partitioner<BytesWritable, BytesWritable> {
    /**
     * Blocks are cut into records of this size, because Hadoop spills a record on its own if it nearly fills the sort
     * buffer.
     */
    private static final int FRAGMENT_BYTES = 256 << 10;

    private static final int KEY_BYTES = 28;
    private static final int PARTITION = 4;
    private static final int EXCHANGE = 8;
    private static final int LENGTH = 24;

    @Override
    public int getPartition(BytesWritable key, BytesWritable value, int reducers) {
        return ByteBuffer.wrap(key.getBytes()).getInt();
    }

    /** Writes blocks to a map task's output. */
    record BlockSender(MapContext<?, ?, BytesWritable, BytesWritable> context) {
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

        /**
         * Tells every reducer which sinks have failed, so that none passes incomplete rows to a storer or a command.
         */
        void sendFailed(Set<Integer> sinks) throws IOException, InterruptedException {
            for (int reducer = 0; reducer < context.getNumReduceTasks(); reducer++) {
                for (int sink : sinks) {
                    send(reducer, sink, new BlockFile.Block(-1, 0, new byte[0]));
                }
            }
        }
    }

    /** Reads blocks from a reducer's input. Partitions must be read in ascending order, and each only once. */
    static final class BlockReceiver {
        private final ReduceContext<BytesWritable, BytesWritable, ?, ?> context;
        private final Set<Integer> failedSinks = new HashSet<>();

        /** The partition and exchange of the current record, as one number. */
        private long position;

        private long lastAsked = -1;

        BlockReceiver(ReduceContext<BytesWritable, BytesWritable, ?, ?> context) {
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
                throw ioFailure(failure);
            }
        }

        private void advance() {
            try {
                ByteBuffer key = context.nextKeyValue()
                        ? ByteBuffer.wrap(context.getCurrentKey().getBytes())
                        : null;
                position = key == null ? Long.MAX_VALUE : position(key.getInt(PARTITION) - 1, key.getInt(EXCHANGE));
            } catch (IOException | InterruptedException failure) {
                throw ioFailure(failure);
            }
        }

        private static long position(int partition, int exchange) {
            return (partition + 1L) << Integer.SIZE | exchange;
        }
    }

    /** The error for an attempt that could not write or read its blocks. */
    static ScriptException ioFailure(Exception failure) {
        return Diagnostic.error("a task could not pass its rows on: " + failure.getMessage(), null)
                .withNote("check the free space on the nodes' local disks and in " + Setting.TEMPORARY_FOLDER.key())
                .exception(failure);
    }
}

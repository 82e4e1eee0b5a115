package trotter.engine.remote;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.Transport;

/**
 * Sends and fetches the blocks of one task attempt on a cluster. Each cluster back end extends it. Nothing is shared
 * with other tasks in the JVM, so an attempt's rows never depend on them.
 */
public abstract class RemoteTransport implements Transport {

    private final Map<Integer, Object> made = new HashMap<>();
    private int written;

    /**
     * Sends a block towards the task that reads its partition.
     *
     * @param order the key by which {@link #read} must sort a partition's blocks: the writer's number, then a counter
     */
    protected abstract void send(Exchange exchange, int partition, long order, byte[] block);

    /** The number of the writer that sent a block, taken from the block's sort key. */
    protected static int writerOf(long order) {
        return (int) (order >>> Integer.SIZE);
    }

    @Override
    public final void write(Exchange exchange, int partition, int writer, byte[] block) {
        send(exchange, partition, (long) writer << Integer.SIZE | Integer.toUnsignedLong(written++), block);
    }

    @Override
    public final <T> T shared(Exchange exchange, Class<T> type, Supplier<T> make) {
        if (!made.containsKey(exchange.id())) {
            made.put(exchange.id(), make.get());
        }
        return type.cast(made.get(exchange.id()));
    }
}

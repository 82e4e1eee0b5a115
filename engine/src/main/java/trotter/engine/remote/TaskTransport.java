package trotter.engine.remote;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Supplier;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.Transport;

/** The transport of a task that shares nothing with others, so that its rows never depend on them. */
final class TaskTransport implements Transport {
    private final ShuffleIo conveyor;
    private final Map<Integer, Object> made = new HashMap<>();
    private int written;

    TaskTransport(ShuffleIo conveyor) {
        this.conveyor = conveyor;
    }

    @Override
    public void write(Exchange exchange, int partition, int writer, byte[] block) {
        conveyor.write(exchange, partition, (long) writer << Integer.SIZE | Integer.toUnsignedLong(written++), block);
    }

    @Override
    public Iterator<byte[]> read(Exchange exchange, int partition) {
        return conveyor.read(exchange, partition);
    }

    @Override
    public <T> T shared(Exchange exchange, Class<T> type, Supplier<T> make) {
        if (!made.containsKey(exchange.id())) {
            made.put(exchange.id(), make.get());
        }
        return type.cast(made.get(exchange.id()));
    }
}

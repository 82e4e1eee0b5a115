package trotter.engine.spill;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.SharedDictionary;
import trotter.engine.exchange.Transport;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.memory.SpillFile;

/** Keeps blocks in memory while the budget lasts, and in a spill file after that. */
public final class BlockStore implements Transport, AutoCloseable {
    private final MemoryBudget memory;
    private final Spiller spiller;
    private final Map<Integer, Store> stores = new ConcurrentHashMap<>();

    public BlockStore(Spiller spiller) {
        this.memory = spiller.memory();
        this.spiller = spiller;
    }

    @Override
    public void write(Exchange exchange, int partition, int writer, byte[] bytes) {
        add(exchange, partition, writer, bytes);
    }

    /** Blocks are read in ascending order, and those that tie as they were added. */
    public void add(Exchange exchange, int partition, long order, byte[] bytes) {
        store(exchange).partitions.get(partition).add(order, bytes, exchange.partitions() > 1);
    }

    @Override
    public Iterator<byte[]> read(Exchange exchange, int partition) {
        StoredPartition stored = store(exchange).partitions.get(partition);
        return exchange.broadcast() ? stored.read() : stored.takeAll();
    }

    @Override
    public <T> T shared(Exchange exchange, Class<T> type, Supplier<T> make) {
        Store store = store(exchange);
        synchronized (store) {
            if (store.shared == null) {
                store.shared = make.get();
            }
            return type.cast(store.shared);
        }
    }

    @Override
    public SharedDictionary dictionary(Exchange exchange, int column) {
        Map<Integer, SharedDictionary> dictionaries = store(exchange).dictionaries;
        SharedDictionary present = dictionaries.get(column);
        return present != null ? present : dictionaries.computeIfAbsent(column, absent -> new SharedDictionary(memory));
    }

    /** Removes the blocks that one writer has sent to an exchange of one partition, and gives them in order. */
    public Iterator<byte[]> take(Exchange exchange, int writer) {
        return store(exchange).partitions.get(0).take(writer);
    }

    /** The work of reading a partition, in bytes. */
    public long weight(Exchange exchange, int partition) {
        return store(exchange).partitions.get(partition).weight();
    }

    /** Frees an exchange that nothing will read again. */
    public void drop(int exchange) {
        Store store = stores.remove(exchange);
        if (store != null) {
            store.partitions.forEach(StoredPartition::clear);
            store.file.close();
            store.dictionaries.values().forEach(SharedDictionary::release);
            if (store.shared instanceof Transport.Releasable releasable) {
                releasable.release();
            }
        }
    }

    @Override
    public void close() {
        List.copyOf(stores.keySet()).forEach(this::drop);
    }

    private Store store(Exchange exchange) {
        Store present = stores.get(exchange.id());
        return present != null
                ? present
                : stores.computeIfAbsent(
                        exchange.id(), id -> new Store(exchange.partitions(), memory, spiller.newFile()));
    }

    private static final class Store {
        final List<StoredPartition> partitions = new ArrayList<>();
        final Map<Integer, SharedDictionary> dictionaries = new ConcurrentHashMap<>();
        final SpillFile file;

        @Nullable
        Object shared;

        Store(int count, MemoryBudget memory, SpillFile file) {
            this.file = file;
            for (int i = 0; i < count; i++) {
                partitions.add(new StoredPartition(memory, file));
            }
        }
    }
}

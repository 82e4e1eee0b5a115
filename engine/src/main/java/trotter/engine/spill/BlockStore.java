package trotter.engine.spill;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.BlockDecoder;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.SharedDictionary;
import trotter.engine.exchange.Transport;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.memory.SpillFile;

/** Keeps blocks in memory while the budget lasts, and in a spill file after that. */
public final class BlockStore implements Transport, AutoCloseable {
    private static final int BLOCK_OVERHEAD = 64;

    /** A row takes work however few bytes it is packed in. */
    private static final int ROW_WEIGHT = 16;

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
        Store store = store(exchange);
        // Blocks may take only two thirds of the budget, which leaves room for the operators that write and read them.
        boolean kept = memory.tryReserve(bytes.length + BLOCK_OVERHEAD, memory.limit() / 3 * 2);
        Block block = new Block(
                order,
                kept ? bytes : null,
                kept ? 0 : store.file.append(bytes),
                bytes.length,
                BlockDecoder.rowCount(bytes));

        List<Block> blocks = store.partitions.get(partition);
        synchronized (blocks) {
            blocks.add(block);
        }
    }

    @Override
    public Iterator<byte[]> read(Exchange exchange, int partition) {
        Store store = store(exchange);
        List<Block> stored = store.partitions.get(partition);
        List<Block> blocks = new ArrayList<>(stored);
        blocks.sort((one, other) -> Long.compare(one.order(), other.order()));
        if (!exchange.broadcast()) {
            forget(stored);
        }
        return contents(store, blocks);
    }

    private static Iterator<byte[]> contents(Store store, List<Block> blocks) {
        Deque<Block> left = new ArrayDeque<>(blocks);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !left.isEmpty();
            }

            @Override
            public byte[] next() {
                Block block = left.removeFirst();
                return block.bytes() != null ? block.bytes() : store.file.read(block.position(), block.length());
            }
        };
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
        Store store = store(exchange);
        List<Block> stored = store.partitions.get(0);
        List<Block> taken = new ArrayList<>();
        synchronized (stored) {
            stored.removeIf(block -> block.order() == writer && taken.add(block));
        }
        Iterator<byte[]> blocks = contents(store, taken);
        forget(taken);
        return blocks;
    }

    /** The work of reading a partition, in bytes. */
    public long weight(Exchange exchange, int partition) {
        long bytes = 0;
        for (Block block : store(exchange).partitions.get(partition)) {
            bytes += block.length() + (long) ROW_WEIGHT * block.rows();
        }
        return bytes;
    }

    /** Frees an exchange that nothing will read again. */
    public void drop(int exchange) {
        Store store = stores.remove(exchange);
        if (store != null) {
            store.partitions.forEach(this::forget);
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

    private void forget(List<Block> blocks) {
        for (Block block : blocks) {
            memory.release(block.bytes() == null ? 0 : block.length() + BLOCK_OVERHEAD);
        }
        blocks.clear();
    }

    private Store store(Exchange exchange) {
        Store present = stores.get(exchange.id());
        return present != null
                ? present
                : stores.computeIfAbsent(exchange.id(), id -> new Store(exchange.partitions(), spiller.newFile()));
    }

    /** A stored block. Its bytes are null if it is in the spill file, at the given position. */
    private record Block(long order, byte @Nullable [] bytes, long position, int length, int rows) {}

    private static final class Store {
        final List<List<Block>> partitions = new ArrayList<>();
        final Map<Integer, SharedDictionary> dictionaries = new ConcurrentHashMap<>();
        final SpillFile file;

        @Nullable
        Object shared;

        Store(int count, SpillFile file) {
            this.file = file;
            for (int i = 0; i < count; i++) {
                partitions.add(new ArrayList<>());
            }
        }
    }
}

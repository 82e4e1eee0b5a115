package trotter.engine.spill;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.BlockDecoder;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.memory.SpillFile;

/**
 * The blocks of one partition of an exchange, in memory or on disk. Hundreds of shuffles at once make so many small blocks
 * that even their list may not fit. So that spills too, in pages that each start with the place of the page before.
 */
final class StoredPartition {
    /** The heap that a block takes beside its bytes. */
    private static final int BLOCK_OVERHEAD = 64;

    /** A row takes work however few bytes it is packed in. */
    private static final int ROW_WEIGHT = 16;

    private static final int LEAST_PAGE_ENTRIES = 8;
    private static final int ENTRY_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

    /**
     * @param number its place among the partition's blocks, in the order of their arrival
     * @param bytes null if they are in the spill file, at the given position
     */
    private record Block(long order, int number, byte @Nullable [] bytes, long position, int length) {
        long reserved() {
            return BLOCK_OVERHEAD + (bytes == null ? 0L : length);
        }
    }

    private final MemoryBudget memory;
    private final SpillFile file;
    private final List<Block> blocks = new ArrayList<>();
    private int added;
    private long weight;

    /** How many blocks have spilled since the last page was written. */
    private int unpaged;

    /** What is reserved for the blocks that have been taken but not yet read, since their iterator still holds them. */
    private long unread;

    private long pagePosition;
    private int pageLength;

    StoredPartition(MemoryBudget memory, SpillFile file) {
        this.memory = memory;
        this.file = file;
    }

    /** @param mayPage false if the block may be {@linkplain #take taken} */
    void add(long order, byte[] bytes, boolean mayPage) {
        // Blocks may take only two thirds of the budget, which leaves room for the operators that write and read them.
        boolean kept = memory.tryReserve(bytes.length + BLOCK_OVERHEAD, memory.limit() / 3 * 2);
        long position = kept ? 0 : file.append(bytes);
        boolean listFits = kept || memory.tryReserve(BLOCK_OVERHEAD, memory.limit() / 4 * 3);
        if (!listFits) {
            memory.tryReserve(BLOCK_OVERHEAD, Long.MAX_VALUE);
        }
        synchronized (this) {
            blocks.add(new Block(order, added++, kept ? bytes : null, position, bytes.length));
            weight += bytes.length + (long) ROW_WEIGHT * BlockDecoder.rowCount(bytes);
            if (!kept && ++unpaged >= LEAST_PAGE_ENTRIES && !listFits && mayPage) {
                writePage();
            }
        }
    }

    /** The work of reading it, in bytes. */
    synchronized long weight() {
        return weight;
    }

    /** The blocks in ascending order, and those that tie as they were added. */
    synchronized Iterator<byte[]> read() {
        return contents(inOrder(), false);
    }

    /** Like {@link #read}, but removes the blocks. */
    synchronized Iterator<byte[]> takeAll() {
        List<Block> all = inOrder();
        markUnread(blocks);
        blocks.clear();
        pageLength = 0;
        return contents(all, true);
    }

    private List<Block> inOrder() {
        List<Block> all = new ArrayList<>(blocks);
        long position = pagePosition;
        for (int length = pageLength; length > 0; ) {
            ByteBuffer page = ByteBuffer.wrap(file.read(position, length));
            position = page.getLong();
            length = page.getInt();
            while (page.hasRemaining()) {
                all.add(new Block(page.getLong(), page.getInt(), null, page.getLong(), page.getInt()));
            }
        }
        all.sort((one, other) ->
                one.order == other.order ? one.number - other.number : Long.compare(one.order, other.order));
        return all;
    }

    /** Removes the blocks of one order, and gives them as they were added. */
    synchronized Iterator<byte[]> take(long order) {
        List<Block> taken = new ArrayList<>();
        blocks.removeIf(block -> block.order == order && taken.add(block));
        markUnread(taken);
        return contents(taken, true);
    }

    /** Only their bytes stay reserved, since a block that comes from a page has no reservation at all. */
    private void markUnread(List<Block> taken) {
        for (Block block : taken) {
            memory.release(BLOCK_OVERHEAD);
            unread += block.reserved() - BLOCK_OVERHEAD;
        }
    }

    private synchronized void releaseUnread(long bytes) {
        long freed = Math.min(unread, bytes);
        unread -= freed;
        memory.release(freed);
    }

    synchronized void clear() {
        release(blocks);
        releaseUnread(unread);
        blocks.clear();
        pageLength = 0;
    }

    private void writePage() {
        List<Block> paged = new ArrayList<>();
        blocks.removeIf(block -> block.bytes == null && paged.add(block));
        ByteBuffer page = ByteBuffer.allocate(Long.BYTES + Integer.BYTES + paged.size() * ENTRY_BYTES);
        page.putLong(pagePosition).putInt(pageLength);
        for (Block block : paged) {
            page.putLong(block.order)
                    .putInt(block.number)
                    .putLong(block.position)
                    .putInt(block.length);
        }
        release(paged);
        unpaged = 0;
        pagePosition = file.append(page.array());
        pageLength = page.capacity();
    }

    private void release(List<Block> some) {
        for (Block block : some) {
            memory.release(block.reserved());
        }
    }

    private Iterator<byte[]> contents(List<Block> listed, boolean taken) {
        Deque<Block> left = new ArrayDeque<>(listed);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !left.isEmpty();
            }

            @Override
            public byte[] next() {
                Block block = left.removeFirst();
                if (taken && block.bytes != null) {
                    releaseUnread(block.length);
                }
                return block.bytes != null ? block.bytes : file.read(block.position, block.length);
            }
        };
    }
}

package trotter.engine.key;

import java.util.Arrays;
import trotter.engine.vector.Rows;

/**
 * Gives each distinct key a number, counting from zero in order of arrival.
 *
 * <p>A slot holds 32 bits of hash above a position in the arena, or zero. At that position stand the key's number above
 * its length, and then its words. So a hit costs two cache lines, and growing never touches the arena.
 */
public final class KeyTable {
    /** From this many slots on, the table no longer fits the nearest caches. */
    private static final int PREFETCH_SLOTS = 1 << 17;

    private long[] slots;
    private long[] arena = new long[128];
    private int used = 1;
    private int size;

    public KeyTable() {
        this(0);
    }

    public KeyTable(int expectedKeys) {
        slots = new long[slotsFor(Math.max(32, expectedKeys))];
    }

    private static int slotsFor(long keys) {
        return Math.toIntExact(Long.highestOneBit(2 * keys - 1) << 1);
    }

    public int size() {
        return size;
    }

    public long bytes() {
        return (long) Long.BYTES * (slots.length + (long) arena.length);
    }

    /**
     * Numbers every row, adding the keys that are new.
     *
     * @param firsts receives the rows whose keys were new
     * @return how many were new
     */
    public int add(EqualityKeys keys, int[] numbers, int[] firsts) {
        reserve(keys);
        int before = size;
        for (int from = 0, to; from < keys.size; from = to) {
            to = prefetch(keys, from, numbers);
            add(keys, from, to, numbers, firsts, before);
        }
        return size - before;
    }

    private void add(EqualityKeys keys, int from, int to, int[] numbers, int[] firsts, int before) {
        for (int row = from; row < to; row++) {
            int found = search(keys, row);
            if (found < 0) {
                firsts[size - before] = row;
                found = insert(keys, row, ~found);
            }
            numbers[row] = found;
        }
    }

    /** Numbers every row, with a negative number for a key that is absent. Threads may do this at once. */
    public void find(EqualityKeys keys, int[] numbers) {
        for (int from = 0, to; from < keys.size; from = to) {
            to = prefetch(keys, from, numbers);
            for (int row = from; row < to; row++) {
                numbers[row] = search(keys, row);
            }
        }
    }

    /** The key's number, or the complement of the free slot where it belongs. */
    private int search(EqualityKeys keys, int row) {
        int hash = (int) keys.hashes[row];
        int from = keys.offsets[row];
        int length = keys.offsets[row + 1] - from;
        int mask = slots.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = slots[slot];
            if (entry == 0) {
                return ~slot;
            }
            if ((int) (entry >>> 32) == hash) {
                int at = (int) entry;
                long head = arena[at];
                if ((int) head == length && equal(keys.words, from, at + 1, length)) {
                    return (int) (head >>> 32);
                }
            }
        }
    }

    private boolean equal(long[] words, int from, int at, int length) {
        if (length > 0 && length <= 3) {
            // Lengths vary at random, so a loop's end would be mispredicted.
            int middle = length >> 1;
            int last = length - 1;
            return ((words[from] ^ arena[at])
                            | (words[from + middle] ^ arena[at + middle])
                            | (words[from + last] ^ arena[at + last]))
                    == 0;
        }
        return Arrays.equals(words, from, from + length, arena, at, at + length);
    }

    private int insert(EqualityKeys keys, int row, int slot) {
        int from = keys.offsets[row];
        int to = keys.offsets[row + 1];
        slots[slot] = keys.hashes[row] << 32 | used;
        arena[used++] = (long) size << 32 | (to - from);
        for (int at = from; at < to; at++) {
            arena[used++] = keys.words[at];
        }
        return size++;
    }

    /**
     * Touches each row's slot, and then both ends of the key that it probably has. These loops are tight, so their cache
     * misses overlap, where those of the search would wait for one another. Storing what they read keeps the compiler
     * from dropping them. Returns where this strip of rows ends.
     */
    private int prefetch(EqualityKeys keys, int from, int[] scratch) {
        if (slots.length < PREFETCH_SLOTS) {
            return keys.size;
        }
        int to = Math.min(keys.size, from + Rows.STRIP);
        int mask = slots.length - 1;
        for (int row = from; row < to; row++) {
            scratch[row] = (int) slots[(int) keys.hashes[row] & mask];
        }
        for (int row = from; row < to; row++) {
            int hash = (int) keys.hashes[row];
            long first = slots[hash & mask];
            long second = slots[(hash + 1) & mask];
            long wrong = -((first >>> 32) ^ (hash & 0xFFFFFFFFL)) >> 63;
            int at = (int) ((first & ~wrong) | (second & wrong));
            scratch[row] = (int) (arena[at] + arena[Math.min(at + 2, arena.length - 1)]);
        }
        return to;
    }

    private void reserve(EqualityKeys keys) {
        long words = (long) used + keys.offsets[keys.size] + keys.size;
        if (words > arena.length) {
            arena = Arrays.copyOf(arena, Math.toIntExact(Math.max(words, 2L * arena.length)));
        }
        if (2L * (size + keys.size) > slots.length) {
            long[] old = slots;
            slots = new long[slotsFor((long) size + keys.size)];
            int mask = slots.length - 1;
            for (long entry : old) {
                if (entry != 0) {
                    int slot = (int) (entry >>> 32) & mask;
                    while (slots[slot] != 0) {
                        slot = (slot + 1) & mask;
                    }
                    slots[slot] = entry;
                }
            }
        }
    }
}

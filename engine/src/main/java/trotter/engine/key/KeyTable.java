package trotter.engine.key;

import java.util.Arrays;

/**
 * Gives each distinct key a number, counting from zero in order of arrival.
 *
 * <p>A slot holds 32 bits of hash above a position in the arena, or zero. At that position stand the key's number above
 * its length, and then its words. So a hit costs two cache lines, and growing never touches the arena.
 */
public final class KeyTable {
    /** From this many slots on, the table no longer fits the nearest caches. */
    private static final int PREFETCH_SLOTS = 1 << 14;

    private long[] slots = new long[64];
    private long[] arena = new long[128];
    private int used = 1;
    private int size;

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
        prefetch(keys, numbers);
        int before = size;
        for (int row = 0; row < keys.size; row++) {
            int found = search(keys, row);
            if (found < 0) {
                firsts[size - before] = row;
                found = insert(keys, row, ~found);
            }
            numbers[row] = found;
        }
        return size - before;
    }

    /** Numbers every row, with a negative number for a key that is absent. Threads may do this at once. */
    public void find(EqualityKeys keys, int[] numbers) {
        prefetch(keys, numbers);
        for (int row = 0; row < keys.size; row++) {
            numbers[row] = search(keys, row);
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
        int i = 0;
        while (i < length && words[from + i] == arena[at + i]) {
            i++;
        }
        return i == length;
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
     * Touches each row's slot and then its key. These loops have no branches, so their cache misses overlap, where
     * those of the search would wait for one another. Storing what they read keeps the compiler from dropping them.
     */
    private void prefetch(EqualityKeys keys, int[] scratch) {
        if (slots.length >= PREFETCH_SLOTS) {
            int mask = slots.length - 1;
            for (int row = 0; row < keys.size; row++) {
                scratch[row] = (int) slots[(int) keys.hashes[row] & mask];
            }
            for (int row = 0; row < keys.size; row++) {
                scratch[row] = (int) arena[scratch[row]];
            }
        }
    }

    private void reserve(EqualityKeys keys) {
        long words = (long) used + keys.offsets[keys.size] + keys.size;
        if (words > arena.length) {
            arena = Arrays.copyOf(arena, Math.toIntExact(Math.max(words, 2L * arena.length)));
        }
        if (2L * (size + keys.size) > slots.length) {
            long[] old = slots;
            slots = new long[Math.toIntExact(Long.highestOneBit(2L * (size + keys.size) - 1) << 1)];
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

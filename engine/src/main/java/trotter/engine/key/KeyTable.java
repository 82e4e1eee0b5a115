package trotter.engine.key;

import java.util.Arrays;
import trotter.engine.vector.Rows;

/**
 * Gives each distinct key a number, counting from zero in order of arrival.
 *
 * <p>A large table's time goes on cache misses, so it is kept small. A slot is one int: zero, or a position in the arena
 * with as many bits of the hash above it as are left. At that position stand the key's number above its length, and
 * then its words.
 */
public final class KeyTable {
    /** From this many slots on, the table no longer fits the nearest caches. */
    private static final int PREFETCH_SLOTS = 1 << 17;

    private int[] slots;
    private long[] arena;

    /** The bits of a slot that are a position. */
    private int positionMask;

    private int used = 1;
    private int size;

    public KeyTable() {
        this(0);
    }

    public KeyTable(int expectedKeys) {
        slots = new int[slotsFor(expectedKeys)];
        arena = new long[slots.length];
        positionMask = positionMask(slots.length, arena.length);
    }

    public int size() {
        return size;
    }

    public long bytes() {
        return (long) Integer.BYTES * slots.length + (long) Long.BYTES * arena.length;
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

    /** Numbers every row, with a negative number for a key that is absent. Threads may do this at once. */
    public void find(EqualityKeys keys, int[] numbers) {
        for (int from = 0, to; from < keys.size; from = to) {
            to = prefetch(keys, from, numbers);
            for (int row = from; row < to; row++) {
                numbers[row] = search(keys, row);
            }
        }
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

    /** The key's number, or the complement of the free slot where it belongs. */
    private int search(EqualityKeys keys, int row) {
        long hash = keys.hashes[row];
        int tag = tag(hash);
        int from = keys.offsets[row];
        int length = keys.offsets[row + 1] - from;
        int mask = slots.length - 1;
        for (int slot = (int) hash & mask; ; slot = (slot + 1) & mask) {
            int entry = slots[slot];
            if (entry == 0) {
                return ~slot;
            }
            if ((entry & ~positionMask) == tag) {
                int at = entry & positionMask;
                long head = arena[at];
                if ((int) head == length && equal(keys.words, from, at + 1, length)) {
                    return (int) (head >>> 32);
                }
            }
        }
    }

    /** The low bits of a hash choose the slot and the high ones the partition, so these come from the middle. */
    private int tag(long hash) {
        return (int) (hash >>> 16) & ~positionMask;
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
        int same = 0;
        while (same < length && words[from + same] == arena[at + same]) {
            same++;
        }
        return same == length;
    }

    private int insert(EqualityKeys keys, int row, int slot) {
        int from = keys.offsets[row];
        int to = keys.offsets[row + 1];
        slots[slot] = tag(keys.hashes[row]) | used;
        arena[used++] = (long) size << 32 | (to - from);
        for (int at = from; at < to; at++) {
            arena[used++] = keys.words[at];
        }
        return size++;
    }

    /**
     * Touches each row's slot, and then the key that it probably has. These loops have no branches, so their cache misses
     * overlap, where those of the search would wait for one another. Storing what they read keeps the compiler from
     * dropping them. Returns where this strip of rows ends.
     */
    private int prefetch(EqualityKeys keys, int from, int[] scratch) {
        if (slots.length < PREFETCH_SLOTS) {
            return keys.size;
        }
        int to = Math.min(keys.size, from + Rows.STRIP);
        int mask = slots.length - 1;
        for (int row = from; row < to; row++) {
            scratch[row] = slots[(int) keys.hashes[row] & mask];
        }
        for (int row = from; row < to; row++) {
            long hash = keys.hashes[row];
            int first = scratch[row];
            int difference = (first & ~positionMask) ^ tag(hash);
            int wrong = (difference | -difference) >> 31;
            scratch[row] = ((first & ~wrong) | (slots[((int) hash + 1) & mask] & wrong)) & positionMask;
        }
        for (int row = from; row < to; row++) {
            scratch[row] = (int) arena[scratch[row]];
        }
        return to;
    }

    private void reserve(EqualityKeys keys) {
        long words = (long) used + keys.offsets[keys.size] + keys.size;
        if (words > arena.length) {
            arena = Arrays.copyOf(arena, Math.toIntExact(Math.max(words, 2L * arena.length)));
        }
        int wanted = slotsFor((long) size + keys.size);
        if (wanted > slots.length || arena.length - 1 > positionMask) {
            // Small tables grow fast, since filling the slots again costs more than their room.
            slots = new int[Math.max(wanted, slots.length < PREFETCH_SLOTS / 2 ? 4 * slots.length : slots.length)];
            positionMask = positionMask(slots.length, arena.length);
            for (int at = 1; at < used; ) {
                at = place(at);
            }
        }
    }

    /** Gives the key at a position a slot, and returns the next position. */
    private int place(int at) {
        int length = (int) arena[at];
        long hash = KeyWords.hash(arena, at + 1, length);
        int mask = slots.length - 1;
        int slot = (int) hash & mask;
        while (slots[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        slots[slot] = tag(hash) | at;
        return at + 1 + length;
    }

    /** At most three fifths of the slots are ever used. */
    private static int slotsFor(long keys) {
        return Math.toIntExact(Long.highestOneBit(Math.max(32, keys * 5 / 3)) << 1);
    }

    /** Leaves the arena room to grow for as long as the slots last. */
    private static int positionMask(int slotCount, int arenaLength) {
        return (int) Math.min(
                Integer.MAX_VALUE, (Long.highestOneBit(Math.max(4L * slotCount, 2L * arenaLength)) << 1) - 1);
    }
}

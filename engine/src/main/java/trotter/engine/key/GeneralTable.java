package trotter.engine.key;

import java.util.Arrays;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;

/**
 * A hash table that numbers keys of any kinds and widths, as {@link EqualityKeys}, and keeps the first of each.
 *
 * <p>Cache misses dominate a large table's time, so it is kept small. A slot is one int: zero if free, or else a
 * position in the arena, with bits of the hash as a tag in the bits above. At that position is one word with the key's
 * number and length, and then the key's words.
 */
final class GeneralTable {
    /** From this many slots on, the table no longer fits the nearest caches. */
    private static final int PREFETCH_SLOTS = 1 << 17;

    private static final int ABSENT = -1;
    private static final int WRONG_GUESS = -2;

    private int[] slots;
    private long[] arena;

    /** The bits of a slot that are a position. */
    private int positionMask;

    private int used = 1;
    private int size;

    private final EqualityKeys encoded = new EqualityKeys();
    private final BatchBuilder distinct = new BatchBuilder();

    GeneralTable(int expectedKeys) {
        slots = new int[slotsFor(expectedKeys)];
        arena = new long[slots.length];
        positionMask = positionMask(slots.length, arena.length);
    }

    int size() {
        return size;
    }

    long bytes() {
        return (long) Integer.BYTES * slots.length + (long) Long.BYTES * arena.length + distinct.bytes();
    }

    /** The key with each number. Its texts lie one after another from the start of their array. */
    Batch keys() {
        return distinct.build();
    }

    /** Numbers every row, adding the keys that are new. */
    void add(Batch keys, int[] numbers) {
        encoded.encode(keys);
        reserve(encoded);
        guess(encoded, numbers);
        int[] firsts = new int[keys.size()];
        distinct.append(keys, firsts, 0, insertRest(numbers, firsts));
    }

    /** Numbers the rows that the guess did not. It lists those whose keys are new, and returns how many they are. */
    private int insertRest(int[] numbers, int[] firsts) {
        int before = size;
        for (int row = 0; row < firsts.length; row++) {
            if (numbers[row] < 0) {
                int found = search(encoded, row);
                if (found < 0) {
                    firsts[size - before] = row;
                    found = insert(encoded, row, ~found);
                }
                numbers[row] = found;
            }
        }
        return size - before;
    }

    KeyTable.Finder finder() {
        EqualityKeys wanted = new EqualityKeys();
        return (keys, numbers) -> {
            wanted.encode(keys);
            guess(wanted, numbers);
            for (int row = 0; row < wanted.size; row++) {
                if (numbers[row] == WRONG_GUESS) {
                    numbers[row] = search(wanted, row);
                }
            }
        };
    }

    /** The key's number, or the complement of the free slot where it belongs. */
    private int search(EqualityKeys keys, int row) {
        long hash = keys.hashes[row];
        int tag = tag(hash);
        int mask = slots.length - 1;
        for (int slot = (int) hash & mask; ; slot = (slot + 1) & mask) {
            int entry = slots[slot];
            if (entry == 0) {
                return ~slot;
            }
            int number = (entry & ~positionMask) == tag ? numberAt(entry & positionMask, keys, row) : WRONG_GUESS;
            if (number >= 0) {
                return number;
            }
        }
    }

    /** The high bits of a hash, since the low ones choose the slot. */
    private int tag(long hash) {
        return (int) (hash >>> 32) & ~positionMask;
    }

    private boolean equal(long[] words, int from, int at, int length) {
        if (length > 0 && length <= 3) {
            // Compare without a loop: lengths vary at random, so its end would be mispredicted.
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
        int to = from + keys.lengths[row];
        slots[slot] = tag(keys.hashes[row]) | used;
        arena[used++] = (long) size << 32 | (to - from);
        for (int at = from; at < to; at++) {
            arena[used++] = keys.words[at];
        }
        return size++;
    }

    /**
     * A fast first pass that checks only the first slot with each row's tag. Each step is a loop of its own, so that
     * the cache misses of many rows overlap.
     */
    private void guess(EqualityKeys keys, int[] numbers) {
        boolean large = slots.length >= PREFETCH_SLOTS;
        int[] touched = new int[Rows.STRIP];
        for (int from = 0; from < keys.size; from += Rows.STRIP) {
            int to = Math.min(keys.size, from + Rows.STRIP);
            if (large) {
                touchSlots(keys.hashes, from, to, touched);
            }
            findPositions(keys.hashes, from, to, numbers);
            if (large) {
                touchKeys(numbers, from, to, touched);
            }
            verify(keys, from, to, numbers);
        }
    }

    /** Prefetches slots. The values are stored so that the compiler does not drop the loop. */
    private void touchSlots(long[] hashes, int from, int to, int[] touched) {
        int mask = slots.length - 1;
        for (int row = from; row < to; row++) {
            touched[row - from] = slots[(int) hashes[row] & mask];
        }
    }

    private void findPositions(long[] hashes, int from, int to, int[] positions) {
        int mask = slots.length - 1;
        for (int row = from; row < to; row++) {
            int tag = tag(hashes[row]);
            int slot = (int) hashes[row] & mask;
            int entry = slots[slot];
            while ((entry & ~positionMask) != tag && entry != 0) {
                slot = (slot + 1) & mask;
                entry = slots[slot];
            }
            positions[row] = entry & positionMask;
        }
    }

    /** Prefetches both ends of each key, which often lies across two cache lines. */
    private void touchKeys(int[] positions, int from, int to, int[] touched) {
        int last = arena.length - 1;
        for (int row = from; row < to; row++) {
            touched[row - from] = (int) (arena[positions[row]] + arena[Math.min(positions[row] + 2, last)]);
        }
    }

    /** Replaces each arena position with its key's number, or with ABSENT or WRONG_GUESS. */
    private void verify(EqualityKeys keys, int from, int to, int[] numbers) {
        for (int row = from; row < to; row++) {
            int at = numbers[row];
            numbers[row] = at == 0 ? ABSENT : numberAt(at, keys, row);
        }
    }

    private int numberAt(int at, EqualityKeys keys, int row) {
        int from = keys.offsets[row];
        int length = keys.lengths[row];
        long head = arena[at];
        return (int) head == length && equal(keys.words, from, at + 1, length) ? (int) (head >>> 32) : WRONG_GUESS;
    }

    private void reserve(EqualityKeys keys) {
        long words = (long) used + keys.offsets[keys.size] + keys.size;
        if (words > arena.length) {
            arena = Arrays.copyOf(arena, Math.toIntExact(Math.max(words, 2L * arena.length)));
        }
        int wanted = slotsFor((long) size + keys.size);
        if (wanted > slots.length || arena.length - 1 > positionMask) {
            // Small tables grow fourfold, since rehashing costs more than the extra room.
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

    /** A mask with enough bits for the arena to grow until the slots are next rebuilt. */
    private static int positionMask(int slotCount, int arenaLength) {
        return (int) Math.min(
                Integer.MAX_VALUE, (Long.highestOneBit(Math.max(4L * slotCount, 2L * arenaLength)) << 1) - 1);
    }
}

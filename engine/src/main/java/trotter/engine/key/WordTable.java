package trotter.engine.key;

import java.util.Arrays;
import trotter.engine.vector.Rows;

/**
 * Numbers keys that each have the same few words. The keys lie in one array, in the order of their numbers.
 *
 * <p>A slot is zero if free, and otherwise holds a key's number plus one. In a direct index a key is the position of its
 * slot. In a hash table the low bits of its hash are, and the slot's high bits repeat those of the hash.
 *
 * <p>Each step of a look-up is a loop of its own over the batch, so that the cache misses of many rows overlap.
 */
final class WordTable {
    private static final int ABSENT = -1;
    private static final int LEAST_SLOTS = 256;

    /** Up to this many slots a table grows fourfold, since rehashing costs more than the extra room. */
    private static final int SMALL_SLOTS = 1 << 16;

    /** With more words of keys than this, they are fetched in a loop of its own, which is short enough for many misses at once. */
    private static final int CACHED_WORDS = 1 << 16;

    private int[] slots = {};
    private long[] entries = {};
    private int mask;
    private int width;
    private boolean direct;
    private int size;

    /** Whether most keys of the last batch were new, so that it is no use to look for those of the next at once. */
    private boolean mostlyNew;

    int size() {
        return size;
    }

    long[] entries() {
        return entries;
    }

    long bytes() {
        return (long) Integer.BYTES * slots.length + (long) Long.BYTES * entries.length;
    }

    /** Forgets the keys. It must be reset before it takes more. */
    void clear() {
        size = 0;
    }

    void reset(KeyPacking packing, int expectedKeys) {
        size = 0;
        width = packing.width();
        direct = packing.isDirect();
        mostlyNew = true;
        emptySlots(direct ? 1 << packing.leastBits() : slotsFor(expectedKeys));
        reserveEntries(direct ? Math.min(expectedKeys, mask + 1) : expectedKeys);
    }

    void add(PackedKeys keys, int[] numbers) {
        if (direct) {
            if (index(slots, keys.words[0], keys.count, numbers) < 0) {
                reserveEntries(Math.min(size + keys.count, mask + 1));
                indexNew(keys.words[0], keys.count, numbers);
            }
            return;
        }
        keys.hashRuns();
        int before = size;
        reserveEntries(size + keys.count);
        reserveSlots(size + keys.count);
        for (int from = 0, to; from < keys.count; from = to) {
            to = stripEnd(from, keys.count);
            firstSlots(slots, mask, keys.hashes, from, to, numbers);
            if (mostlyNew) {
                Arrays.fill(numbers, from, to, ABSENT);
                insertRest(keys.words, keys.hashes, from, to, numbers);
            } else if (guess(keys, from, to, numbers) < 0) {
                insertRest(keys.words, keys.hashes, from, to, numbers);
            }
        }
        mostlyNew = size - before > keys.count / 2;
        keys.finish(numbers);
    }

    void find(PackedKeys keys, int[] numbers) {
        if (direct) {
            index(slots, keys.words[0], keys.count, numbers);
        } else {
            keys.hashRuns();
            for (int from = 0, to; from < keys.count; from = to) {
                to = stripEnd(from, keys.count);
                firstSlots(slots, mask, keys.hashes, from, to, numbers);
                if (guess(keys, from, to, numbers) < 0) {
                    findRest(keys.words, keys.hashes, from, to, numbers);
                }
            }
        }
        keys.finish(numbers);
    }

    private boolean isLarge() {
        return size * width > CACHED_WORDS;
    }

    private int stripEnd(int from, int count) {
        return isLarge() ? Math.min(count, from + Rows.STRIP) : count;
    }

    /** Returns a negative number if any key is absent. */
    private static int index(int[] slots, long[] words, int count, int[] numbers) {
        int signs = 0;
        for (int row = 0; row < count; row++) {
            int number = slots[(int) words[row]] - 1;
            numbers[row] = number;
            signs |= number;
        }
        return signs;
    }

    private void indexNew(long[] words, int count, int[] numbers) {
        for (int row = 0; row < count; row++) {
            int slot = (int) words[row];
            if (slots[slot] == 0) {
                entries[size] = slot;
                slots[slot] = ++size;
            }
            numbers[row] = slots[slot] - 1;
        }
    }

    private static void firstSlots(int[] slots, int mask, int[] hashes, int from, int to, int[] found) {
        for (int row = from; row < to; row++) {
            found[row] = slots[hashes[row] & mask];
        }
    }

    /**
     * Turns the content of each row's first slot into its number or {@link #ABSENT}. It gives a lower number where it
     * cannot tell, because another key has the same hash bits. It returns a negative number unless all were found.
     */
    private int guess(PackedKeys keys, int from, int to, int[] numbers) {
        candidates(slots, mask, keys.hashes, from, to, numbers);
        if (isLarge()) {
            prefetch(entries, width, numbers, from, to, keys.spare);
        }
        int signs = ABSENT;
        for (int word = 0; word < width && size > 0; word += 2) {
            int next = Math.min(word + 1, width - 1);
            signs = verify(entries, width, word, next, keys.words[word], keys.words[next], from, to, numbers);
        }
        return signs;
    }

    private static void candidates(int[] slots, int mask, int[] hashes, int from, int to, int[] numbers) {
        for (int row = from; row < to; row++) {
            int hash = hashes[row];
            int entry = numbers[row];
            for (int slot = hash + 1; ((entry ^ hash) & ~mask) != 0 && entry != 0; slot++) {
                entry = slots[slot & mask];
            }
            numbers[row] = (entry & mask) - 1;
        }
    }

    /** Reads both ends of each candidate, which may lie across two cache lines. The sums keep the compiler from dropping it. */
    private static void prefetch(long[] entries, int width, int[] numbers, int from, int to, int[] sums) {
        for (int row = from; row < to; row++) {
            int at = (numbers[row] & ~(numbers[row] >> 31)) * width;
            sums[row] = (int) (entries[at] + entries[at + width - 1]);
        }
    }

    /** Compares two words of each row with those of its candidate. */
    private static int verify(
            long[] entries,
            int width,
            int one,
            int other,
            long[] ones,
            long[] others,
            int from,
            int to,
            int[] numbers) {
        int signs = 0;
        for (int row = from; row < to; row++) {
            int number = numbers[row];
            int present = ~(number >> 31);
            int at = (number & present) * width;
            long difference = (entries[at + one] ^ ones[row]) | (entries[at + other] ^ others[row]);
            numbers[row] = number | ((int) ((difference | -difference) >>> 32) & present & Integer.MIN_VALUE);
            signs |= numbers[row];
        }
        return signs;
    }

    /** Keys of one or two words are the usual ones, so this and the search use a loop only for words between the ends. */
    private void insertRest(long[][] words, int[] hashes, int from, int to, int[] numbers) {
        long[] first = words[0];
        long[] last = words[width - 1];
        for (int row = from; row < to; row++) {
            if (numbers[row] < 0) {
                int slot = search(words, row, first[row], last[row], hashes[row]);
                if (slots[slot] == 0) {
                    entries[size * width] = first[row];
                    entries[size * width + width - 1] = last[row];
                    for (int word = 1; word < width - 1; word++) {
                        entries[size * width + word] = words[word][row];
                    }
                    slots[slot] = (hashes[row] & ~mask) | ++size;
                }
                numbers[row] = (slots[slot] & mask) - 1;
            }
        }
    }

    private void findRest(long[][] words, int[] hashes, int from, int to, int[] numbers) {
        for (int row = from; row < to; row++) {
            if (numbers[row] < ABSENT) {
                int slot = search(words, row, words[0][row], words[width - 1][row], hashes[row]);
                numbers[row] = (slots[slot] & mask) - 1;
            }
        }
    }

    /** The key's slot, or the free one where it belongs. */
    private int search(long[][] words, int row, long first, long last, int hash) {
        int slot = hash & mask;
        for (int entry = slots[slot]; entry != 0; entry = slots[slot]) {
            int at = ((entry & mask) - 1) * width;
            if (((entry ^ hash) & ~mask) == 0
                    && ((entries[at] ^ first) | (entries[at + width - 1] ^ last)) == 0
                    && (width <= 2 || holdsMiddle(at, words, row))) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean holdsMiddle(int at, long[][] words, int row) {
        long difference = 0;
        for (int word = 1; word < width - 1; word++) {
            difference |= entries[at + word] ^ words[word][row];
        }
        return difference == 0;
    }

    void reserveSlots(int keys) {
        if (slotsFor(keys) > mask + 1) {
            emptySlots(Math.max(slotsFor(keys), mask < SMALL_SLOTS ? 4 * (mask + 1) : 0));
            long[][] words = new long[width][Rows.STRIP];
            int[] hashes = new int[Rows.STRIP];
            int[] touched = new int[Rows.STRIP];
            for (int from = 0; from < size; from += Rows.STRIP) {
                int count = Math.min(Rows.STRIP, size - from);
                for (int word = 0; word < width; word++) {
                    copyWord(entries, from * width + word, width, count, words[word]);
                }
                PackedKeys.hash(words, count, hashes);
                firstSlots(slots, mask, hashes, 0, count, touched);
                place(slots, mask, hashes, count, from);
            }
        }
    }

    private static void copyWord(long[] entries, int first, int width, int count, long[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = entries[first + i * width];
        }
    }

    private static void place(int[] slots, int mask, int[] hashes, int count, int firstNumber) {
        for (int i = 0; i < count; i++) {
            int slot = hashes[i] & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = (hashes[i] & ~mask) | (firstNumber + i + 1);
        }
    }

    private void reserveEntries(int keys) {
        long wanted = (long) keys * width;
        if (wanted > entries.length) {
            entries = Arrays.copyOf(entries, Math.toIntExact(Math.max(wanted, 2L * entries.length)));
        }
    }

    private void emptySlots(int count) {
        mask = count - 1;
        if (count > slots.length) {
            slots = new int[count];
        } else {
            Arrays.fill(slots, 0, count, 0);
        }
    }

    /** A small table is at most half full. In a large one, cache misses cost more than longer searches do. */
    private static int slotsFor(int keys) {
        long least = keys <= SMALL_SLOTS ? 2L * keys : keys * 3L / 2;
        return Math.toIntExact(Long.highestOneBit(Math.max(LEAST_SLOTS, least) - 1) << 1);
    }
}

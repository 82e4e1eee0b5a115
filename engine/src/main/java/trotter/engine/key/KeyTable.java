package trotter.engine.key;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;

/**
 * Numbers the distinct keys of a stream of batches from zero, in order of arrival, and keeps the first occurrence of
 * each. Keys are equal when their values are, whatever vectors hold them, and null equals null.
 *
 * <p>It adapts to the keys that it has seen. Numbers and text are packed into a few words by a {@link KeyPacking}, and
 * kept in a {@link WordTable}, which indexes them directly if they have few bits. When a batch does not fit the packing,
 * another is chosen and the keys are added again. Keys that cannot be packed go to a {@link GeneralTable}.
 */
public final class KeyTable {
    /** A direct index may have this many slots for each key, since a slot is small beside a key and its hash. */
    private static final int DIRECT_SLOTS_PER_KEY = 16;

    private static final int LEAST_DIRECT_BITS = 12;
    private static final int MOST_DIRECT_BITS = 22;

    /** Packing again is cheap up to this many keys. */
    private static final int FEW_KEYS = 4096;

    /** Keys that keep leaving their range, as ascending ones do, get no direct index after this many costly changes. */
    private static final int MOST_OVERFLOWS = 2;

    /** How a table holds its keys now. */
    enum Mode {
        DIRECT,
        ONE_WORD,
        SEVERAL_WORDS,
        GENERAL
    }

    private int expectedKeys;
    private final WordTable words = new WordTable();
    private @Nullable PackedKeys packed;
    private @Nullable GeneralTable general;
    private int overflows;
    private int[] numbers = new int[0];

    public KeyTable() {
        this(0);
    }

    public KeyTable(int expectedKeys) {
        this.expectedKeys = expectedKeys;
    }

    /** Adds the keys that are new, and gives each row's number in an array that the next call reuses. */
    public int[] add(Batch keys) {
        if (numbers.length < keys.size()) {
            numbers = new int[keys.size()];
        }
        if (general == null && keys.size() > 0) {
            PackedKeys batch = packed;
            if (batch == null || suitsDirectIndex(batch.packing, keys)) {
                batch = adapt(keys);
            } else if (!batch.pack(keys)) {
                overflows += size() > FEW_KEYS ? 1 : 0;
                batch = adapt(keys);
            }
            if (batch != null) {
                words.add(batch, numbers);
            }
        }
        if (general != null) {
            general.add(keys, numbers);
        }
        return numbers;
    }

    /** The keys as words, if they suit the table as it is and it looks them up by hash. Nothing is added. */
    @Nullable
    PackedKeys pack(Batch keys) {
        return hashesWords() && Objects.requireNonNull(packed).pack(keys) ? packed : null;
    }

    /** Like {@link #add}, for a range of rows that start with the words from {@link #pack}. No add may come between. */
    int[] addPacked(Batch rows, int from, int to) {
        PackedKeys batch = Objects.requireNonNull(packed);
        numbers = numbers.length < to - from ? new int[to - from] : numbers;
        batch.load(rows, from, to);
        words.add(batch, numbers);
        return numbers;
    }

    /** Gives a table that {@link #hashesWords} enough slots for so many keys. */
    void reserveSlots(int keys) {
        words.reserveSlots(keys);
    }

    /** Whether it is a hash table of words, which {@link PartitionedRows} can speed up. */
    public boolean hashesWords() {
        return packed != null && !packed.packing.isDirect();
    }

    /** One thread's way to look keys up. Many threads may each use their own, but nothing may be added meanwhile. */
    public interface Finder {
        /** Gives each row the number of its key, or a negative number if that is absent. */
        void find(Batch keys, int[] numbers);
    }

    /** A finder of the keys so far. It is of no use once more are added. */
    public Finder finder() {
        if (general != null) {
            return general.finder();
        } else if (packed == null) {
            return (keys, found) -> Arrays.fill(found, 0, keys.size(), -1);
        }
        PackedKeys batch = new PackedKeys(packed.packing, false);
        return (keys, found) -> {
            batch.pack(keys);
            words.find(batch, found);
        };
    }

    public int size() {
        return general != null ? general.size() : words.size();
    }

    /** About how much heap it holds. */
    public long bytes() {
        return words.bytes() + (general != null ? general.bytes() : packed != null ? packed.packing.bytes() : 0);
    }

    /** The key with each number. */
    public Batch keys() {
        return general != null ? general.keys() : packed != null ? packed.packing.unpack(words) : Batch.of(0);
    }

    /** Whether the keys have stayed in a range that is small enough for a direct index, once there are enough of them. */
    public boolean hasSmallRange() {
        return packed != null && overflows < MOST_OVERFLOWS && packed.packing.leastBits() <= MOST_DIRECT_BITS;
    }

    /** Forgets the keys, and keeps its arrays for about as many new ones. */
    public void clear() {
        expectedKeys = size();
        packed = null;
        general = null;
        words.clear();
    }

    Mode mode() {
        if (packed == null) {
            return Mode.GENERAL;
        }
        return packed.packing.isDirect()
                ? Mode.DIRECT
                : packed.packing.width() == 1 ? Mode.ONE_WORD : Mode.SEVERAL_WORDS;
    }

    /** Whether a hash table has gained so many keys that their range is now small beside them. */
    private boolean suitsDirectIndex(KeyPacking packing, Batch keys) {
        return !packing.isDirect() && packing.leastBits() <= directBits(keys);
    }

    private int directBits(Batch keys) {
        long slots = DIRECT_SLOTS_PER_KEY * Math.max(expectedKeys, (long) size() + keys.size());
        return overflows >= MOST_OVERFLOWS
                ? -1
                : Math.max(LEAST_DIRECT_BITS, Math.min(MOST_DIRECT_BITS, 63 - Long.numberOfLeadingZeros(slots)));
    }

    /** Moves the keys to a form that also suits a batch. Returns the batch packed, or null if the form is general. */
    private @Nullable PackedKeys adapt(Batch keys) {
        Batch earlier = keys();
        KeyPacking packing = KeyPacking.choose(packed == null ? null : packed.packing, earlier, keys, directBits(keys));
        packed = packing == null ? null : new PackedKeys(packing, true);
        PackedKeys again = packing == null ? null : new PackedKeys(packing, true);
        if (packed != null && again != null && packed.pack(keys) && again.pack(earlier)) {
            words.reset(again.packing, Math.max(expectedKeys, earlier.size()));
            if (earlier.size() > 0) {
                words.add(again, new int[earlier.size()]);
            }
        } else {
            packed = null;
            words.clear();
            general = new GeneralTable(expectedKeys);
            general.add(earlier, new int[earlier.size()]);
        }
        return packed;
    }
}

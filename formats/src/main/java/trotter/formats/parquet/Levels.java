package trotter.formats.parquet;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Vector;

/** The levels of one column's entries in one batch. See {@link ParquetType}. */
final class Levels {
    private int size;
    private int[] defined = {};
    private int[] repeated = {};
    /** The level of the first entries, whose places in the array are filled only if other entries follow. */
    private int denseLevel;

    private int denseSize;

    void clear() {
        size = 0;
        denseSize = 0;
    }

    /** Adds entries outside any list that all have values, and returns their number. */
    int addPresent(int count, int level) {
        if (denseSize == size) {
            denseSize += count;
            denseLevel = level;
        } else {
            reserve(count);
            Arrays.fill(defined, size, size + count, level);
        }
        size += count;
        return count;
    }
    /** Adds a page's entries, and returns how many have values. */
    int add(int[] pageDefined, int @Nullable [] pageRepeated, int from, int to, int level) {
        reserve(to - from);
        if (denseSize == size) {
            Arrays.fill(defined, 0, size, denseLevel);
        }
        System.arraycopy(pageDefined, from, defined, size, to - from);
        if (pageRepeated != null) {
            System.arraycopy(pageRepeated, from, repeated, size, to - from);
        }
        size += to - from;
        return countPresent(pageDefined, from, to, level);
    }

    /** How many entries are defined to the level at which they have values. */
    static int countPresent(int[] defined, int from, int to, int level) {
        int present = 0;
        for (int i = from; i < to; i++) {
            present += (level - 1 - defined[i]) >>> 31;
        }
        return present;
    }

    private void reserve(int more) {
        if (size + more > defined.length) {
            defined = Arrays.copyOf(defined, 2 * (size + more));
            repeated = Arrays.copyOf(repeated, defined.length);
        }
    }
    /**
     * The places at which a shape has a value or a null: rows, or the items of the nearest list around it.
     *
     * @param count how many there are
     * @param defined the definition level at which a place exists
     * @param repeated the repetition level at which the next one begins
     */
    record Slots(int count, int defined, int repeated) {}

    private boolean beginsSlot(int entry, Slots slots) {
        return repeated[entry] <= slots.repeated && defined[entry] >= slots.defined;
    }

    /** Spreads a leaf's values over its slots. */
    Vector withNulls(Vector values, Slots slots, int level) {
        if (denseSize == size) {
            return values;
        }
        int[] places = new int[slots.count];
        int slot = 0;
        int next = 0;
        for (int i = 0; i < size; i++) {
            if (defined[i] >= slots.defined) {
                int absent = (defined[i] - level) >> 31;
                places[slot++] = next | absent;
                next += absent + 1;
            }
        }
        requireAll(slot, slots);
        return next == slots.count ? values : values.gather(places, slots.count);
    }
    /** The slots that are not defined to a level; absent if there are none. */
    boolean @Nullable [] nulls(Slots slots, int level) {
        if (denseSize == size) {
            return null;
        }
        boolean[] nulls = new boolean[slots.count];
        boolean any = false;
        int slot = 0;
        for (int i = 0; i < size; i++) {
            if (beginsSlot(i, slots)) {
                nulls[slot] = defined[i] < level;
                any |= nulls[slot++];
            }
        }
        requireAll(slot, slots);
        return any ? nulls : null;
    }
    /** How many items the list in each slot has. */
    int[] lengths(Slots slots, ParquetType.Items list) {
        int[] lengths = new int[slots.count];
        int slot = -1;
        for (int i = 0; i < size; i++) {
            slot += beginsSlot(i, slots) ? 1 : 0;
            if (repeated[i] <= list.repeated() && defined[i] > list.defined()) {
                lengths[slot]++;
            }
        }
        return lengths;
    }

    private static void requireAll(int found, Slots slots) {
        if (found != slots.count) {
            throw new IllegalArgumentException("the columns of a nested field disagree");
        }
    }
}

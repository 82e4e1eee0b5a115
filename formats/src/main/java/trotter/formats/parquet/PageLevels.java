package trotter.formats.parquet;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The levels of one column's page. A few bytes can stand for millions of them, so they are decoded a section of the page
 * at a time. A page without nulls or lists is one section, whose levels are not decoded.
 */
final class PageLevels {
    private final ParquetType.Leaf leaf;
    private @Nullable RleDecoder definitions;
    private @Nullable RleDecoder repetitions;
    private int entries;
    private int sectionEntries;
    private boolean dense;
    private int[] defined = {};
    private int[] repeated = {};
    private int first;
    private int size;
    private int valuesBefore;
    private int values;

    PageLevels(ParquetType.Leaf leaf) {
        this.leaf = leaf;
    }

    /**
     * Starts a page, and returns how many of its entries have values. The repetition levels lie before {@code middle} and
     * the definition levels after it, each behind a prefix.
     */
    int open(byte[] data, int from, int middle, int end, int prefix, int count, int mostEntries) throws IOException {
        entries = count;
        repetitions = leaf.repeated() == 0
                ? null
                : new RleDecoder(data, from + prefix, middle, widthOf(leaf.repeated()), count);
        RleDecoder levels =
                leaf.defined() == 0 ? null : new RleDecoder(data, middle + prefix, end, widthOf(leaf.defined()), count);
        definitions = levels == null || (repetitions == null && levels.repeatsOnly(leaf.defined())) ? null : levels;
        sectionEntries = definitions == null ? count : mostEntries;
        rewind();
        moveTo(count - 1);
        return valuesBefore + values;
    }

    /** Moves to the section that holds an entry of the page. */
    void moveTo(int entry) {
        if (entry < first) {
            rewind();
        }
        if (entry - first < size) {
            return;
        }
        while (entry - first >= size) {
            first += size;
            valuesBefore += values;
            size = Math.min(sectionEntries, entries - first);
            values = size;
            if (definitions != null) {
                defined = defined.length < size ? new int[size] : defined;
                definitions.read(first, size, defined);
                values = Levels.countPresent(defined, 0, size, leaf.defined());
            }
        }
        dense = repetitions == null && values == size;
        if (repetitions != null) {
            repeated = repeated.length < size ? new int[size] : repeated;
            repetitions.read(first, size, repeated);
        }
    }

    /** The number in the page of the section's first entry. */
    int first() {
        return first;
    }

    int size() {
        return size;
    }

    /** How many values the page has before the section. */
    int valuesBefore() {
        return valuesBefore;
    }

    /** Whether the section has no nulls and no lists, so that its levels may not have been decoded. */
    boolean isDense() {
        return dense;
    }

    int[] defined() {
        return defined;
    }

    int[] repeated() {
        return repeated;
    }

    /** Lets go of the page's bytes. */
    void release() {
        definitions = null;
        repetitions = null;
    }

    private void rewind() {
        first = 0;
        size = 0;
        valuesBefore = 0;
        values = 0;
    }

    private static int widthOf(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
    }
}

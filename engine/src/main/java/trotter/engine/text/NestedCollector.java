package trotter.engine.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Vector;
import trotter.language.type.BagType;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/**
 * Parses the values of one part of a nested type into a column. It records each as a range, either of the text or of a
 * child collector's values. A negative length means null.
 */
abstract class NestedCollector {
    static final int FAILED = -1;

    final NestedText text;
    int size;
    int[] starts = new int[16];
    int[] lengths = new int[16];

    NestedCollector(NestedText text) {
        this.text = text;
    }

    /** The collector for a tuple, bag or map. */
    static NestedCollector of(NestedText text, Type type) {
        if (type instanceof BagType bag) {
            return new BagCollector(text, bag.schema());
        } else if (type instanceof MapType map) {
            return new MapCollector(text, map.value());
        }
        return ofTuples(text, type.inner());
    }

    static NestedCollector ofTuples(NestedText text, Schema schema) {
        return schema.size() == 0 ? new LooseTupleCollector(text) : new TupleCollector(text, schema);
    }

    /** Adds a value and returns where it ends. After {@code FAILED}, the caller must truncate. */
    abstract int parse(int from);

    abstract Vector build();

    void addNull() {
        add(0, -1);
    }

    void truncate(int count) {
        size = count;
    }

    final void add(int start, int length) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, size < 4096 ? 16 * size : 2 * size);
            lengths = Arrays.copyOf(lengths, starts.length);
        }
        starts[size] = start;
        lengths[size++] = length;
    }

    /** Where the ranges of the first {@code count} values end. */
    final int endOf(int count) {
        return count == 0 ? 0 : starts[count - 1] + Math.max(0, lengths[count - 1]);
    }

    /** Returns the null flags, and sets the negative lengths that stood for them to zero. */
    final boolean @Nullable [] takeNulls() {
        boolean[] nulls = null;
        for (int i = 0; i < size; i++) {
            if (lengths[i] < 0) {
                nulls = nulls == null ? new boolean[size] : nulls;
                nulls[i] = true;
                lengths[i] = 0;
            }
        }
        return nulls;
    }
}

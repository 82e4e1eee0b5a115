package trotter.language.plan;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a value that are read: all of it, or some fields of a row, of a tuple or of a bag's rows. Even with no
 * fields, whether the value is null and how many rows a bag has are read. The width of a row is read only if whole.
 */
public record Needs(boolean whole, SortedMap<Integer, Needs> fields) implements Serializable {
    public static final Needs WHOLE = new Needs(true, Collections.emptySortedMap());
    public static final Needs NO_FIELDS = new Needs(false, Collections.emptySortedMap());

    public static Needs ofField(int index, Needs part) {
        return new Needs(false, new TreeMap<>(Map.of(index, part)));
    }

    public boolean includes(int index) {
        return whole || fields.containsKey(index);
    }

    /** What is read of one field, or null if nothing is. */
    public @Nullable Needs field(int index) {
        return whole ? WHOLE : fields.get(index);
    }

    /** What is read of the fields from one position up to another, numbered from zero. */
    public Needs slice(int from, int to) {
        SortedMap<Integer, Needs> sliced = new TreeMap<>();
        fields.subMap(from, to).forEach((index, part) -> sliced.put(index - from, part));
        return whole ? WHOLE : new Needs(false, sliced);
    }

    /** These needs, and at least the shape of some more fields. */
    public Needs including(List<Integer> indexes) {
        SortedMap<Integer, Needs> more = new TreeMap<>();
        indexes.forEach(index -> more.put(index, NO_FIELDS));
        return union(new Needs(false, more));
    }

    public Needs union(Needs other) {
        if (whole || other.whole) {
            return WHOLE;
        }
        SortedMap<Integer, Needs> merged = new TreeMap<>(fields);
        other.fields.forEach((index, part) -> merged.merge(index, part, Needs::union));
        return new Needs(false, merged);
    }
}

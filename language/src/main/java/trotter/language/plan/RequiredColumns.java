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
public record RequiredColumns(boolean whole, SortedMap<Integer, RequiredColumns> fields) implements Serializable {
    public static final RequiredColumns WHOLE = new RequiredColumns(true, Collections.emptySortedMap());
    public static final RequiredColumns NO_FIELDS = new RequiredColumns(false, Collections.emptySortedMap());

    public static RequiredColumns ofField(int index, RequiredColumns part) {
        return new RequiredColumns(false, new TreeMap<>(Map.of(index, part)));
    }

    public boolean includes(int index) {
        return whole || fields.containsKey(index);
    }

    /** What is read of one field, or null if nothing is. */
    public @Nullable RequiredColumns field(int index) {
        return whole ? WHOLE : fields.get(index);
    }

    /** What is read of the fields from one position up to another, numbered from zero. */
    public RequiredColumns slice(int from, int to) {
        SortedMap<Integer, RequiredColumns> sliced = new TreeMap<>();
        fields.subMap(from, to).forEach((index, part) -> sliced.put(index - from, part));
        return whole ? WHOLE : new RequiredColumns(false, sliced);
    }

    /** These columns plus the given ones, of which only the null flag and the size are read. */
    public RequiredColumns including(List<Integer> indexes) {
        SortedMap<Integer, RequiredColumns> more = new TreeMap<>();
        indexes.forEach(index -> more.put(index, NO_FIELDS));
        return union(new RequiredColumns(false, more));
    }

    public RequiredColumns union(RequiredColumns other) {
        if (whole || other.whole) {
            return WHOLE;
        }
        SortedMap<Integer, RequiredColumns> merged = new TreeMap<>(fields);
        other.fields.forEach((index, part) -> merged.merge(index, part, RequiredColumns::union));
        return new RequiredColumns(false, merged);
    }
}

package trotter.formats.parquet.write;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.Vector;

/**
 * The entries that a batch adds to the columns under one field. Each is a value, or marks where a null or an empty list
 * stands in for one.
 *
 * @param rows for each entry, its row in the field's vector, or -1 if it is such a mark; absent if it is every row
 * @param defined each entry's definition level; absent with {@code rows}
 * @param repeated each entry's repetition level; absent outside lists
 */
record Entries(int count, int @Nullable [] rows, int @Nullable [] defined, int @Nullable [] repeated) {
    static Entries ofRows(int count) {
        return new Entries(count, null, null, null);
    }

    /** The entries inside a field whose values have this definition level. Its nulls become marks. */
    Entries within(Vector values, int level) {
        if (rows == null && Nulls.of(values) == null) {
            return this;
        }
        int[] present = new int[count];
        int[] levels = new int[count];
        for (int i = 0; i < count; i++) {
            int row = rowOf(i);
            present[i] = row < 0 || values.isNull(row) ? -1 : row;
            levels[i] = row < 0 ? markOf(i) : level + (present[i] >> 31);
        }
        return new Entries(count, present, levels, repeated);
    }

    /** The entries of the items of lists that are not null and have this level. An empty list becomes a mark. */
    Entries items(BagVector lists, int level, int repetition) {
        int total = 0;
        for (int i = 0; i < count; i++) {
            total = Math.addExact(total, rowOf(i) < 0 ? 1 : Math.max(1, lists.lengths()[rowOf(i)]));
        }
        int[] items = new int[total];
        int[] levels = new int[total];
        int[] repeats = new int[total];
        for (int i = 0, next = 0; i < count; i++) {
            int row = rowOf(i);
            int length = row < 0 ? 0 : lists.lengths()[row];
            for (int item = 0; item < Math.max(1, length); item++, next++) {
                items[next] = length == 0 ? -1 : lists.starts()[row] + item;
                levels[next] = row < 0 ? markOf(i) : length == 0 ? level : level + 1;
                repeats[next] = item > 0 ? repetition : repeated == null ? 0 : repeated[i];
            }
        }
        return new Entries(total, items, levels, repeats);
    }

    /** The values of the entries that are not marks. */
    Vector present(Vector values) {
        if (rows == null) {
            return values;
        }
        int[] kept = new int[count];
        int size = 0;
        for (int i = 0; i < count; i++) {
            kept[size] = rows[i];
            size += (rows[i] >> 31) + 1;
        }
        return values.select(kept, size);
    }

    private int rowOf(int entry) {
        return rows == null ? entry : rows[entry];
    }

    private int markOf(int entry) {
        return defined == null ? 0 : defined[entry];
    }
}

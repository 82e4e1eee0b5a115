package trotter.formats.text.json;

import java.util.Arrays;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;

/** A column whose every value is a range of child rows: a bag or a map. */
abstract class JsonRangeColumn extends JsonColumn {
    /** Each row's first child plus one, and so zero for null. */
    private int[] marks = {};

    private int[] lengths = {};
    private int children;

    JsonRangeColumn(Context context, JsonType type, String name) {
        super(context, type, name);
    }

    /** Gives a row an empty value, unless it has one. */
    protected final void open(int row) {
        if (row >= marks.length) {
            marks = holding(marks, row);
            lengths = holding(lengths, row);
        }
        if (marks[row] == 0) {
            marks[row] = children + 1;
        }
    }

    /** Adds a child to the row that was opened last, and gives its number. */
    protected final int addChild(int row) {
        lengths[row]++;
        return children++;
    }

    /** Takes back the child that was added last. */
    protected final void dropChild(int row) {
        lengths[row]--;
    }

    protected final int children() {
        return children;
    }

    @Override
    final void clear(int row) {
        if (row < marks.length) {
            marks[row] = 0;
            lengths[row] = 0;
        }
    }

    /** The ranges as bags of these children. It forgets them. */
    protected final BagVector bags(int size, Batch rows) {
        int[] starts = Arrays.copyOf(marks, size);
        boolean[] nulls = unmarked(starts, size);
        int[] counts = Arrays.copyOf(lengths, size);
        for (int row = 0, end = 0; row < size; row++) {
            starts[row] = starts[row] == 0 ? end : starts[row] - 1;
            end = starts[row] + counts[row];
        }
        Arrays.fill(marks, 0);
        Arrays.fill(lengths, 0);
        children = 0;
        return new BagVector(size, rows, starts, counts, nulls).compact();
    }
}

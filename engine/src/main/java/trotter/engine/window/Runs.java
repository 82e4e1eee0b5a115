package trotter.engine.window;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.Direction;
import trotter.engine.key.KeyComparator;
import trotter.engine.operator.KeyLayout;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/** Finds the runs of rows with equal keys in a sorted stream, whose rows it numbers from zero. */
final class Runs {
    private final KeyLayout layout;
    private final List<Direction> directions;
    private @Nullable Batch previous;
    private long seen;
    private long start;

    Runs(List<Integer> keys) {
        layout = new KeyLayout(keys, 0);
        directions = Collections.nCopies(keys.size(), Direction.ASCENDING);
    }

    /** For each row of the next batch, the number of the first row of its run. */
    NumberVector starts(Batch rows) {
        Batch keys = layout.keys(rows);
        boolean[] differs = new boolean[rows.size()];
        differs[0] = previous == null || new KeyComparator(previous, keys, directions).compare(0, 0) != 0;
        for (Vector key : keys.columns()) {
            markChanges(key, differs);
        }
        long[] starts = new long[rows.size()];
        for (int row = 0; row < starts.length; row++) {
            start = differs[row] ? seen + row : start;
            starts[row] = start;
        }
        previous = keys.slice(rows.size() - 1, rows.size());
        seen += rows.size();
        return new NumberVector(Kind.LONG, starts.length, starts, null);
    }

    private static void markChanges(Vector key, boolean[] differs) {
        if (key instanceof BytesVector text && text.nulls() == null) {
            markTextChanges(text.data(), text.starts(), text.lengths(), differs);
        } else if (key instanceof NumberVector numbers && numbers.nulls() == null && !numbers.isFloating()) {
            for (int row = 1; row < differs.length; row++) {
                differs[row] |= numbers.values()[row] != numbers.values()[row - 1];
            }
        } else {
            Batch column = Batch.of(key.size(), key);
            KeyComparator comparator = new KeyComparator(column, column, List.of(Direction.ASCENDING));
            for (int row = 1; row < differs.length; row++) {
                differs[row] = differs[row] || comparator.compare(row - 1, row) != 0;
            }
        }
    }

    private static void markTextChanges(byte[] data, int[] starts, int[] lengths, boolean[] differs) {
        for (int row = 1; row < differs.length; row++) {
            differs[row] |= !Arrays.equals(
                    data,
                    starts[row - 1],
                    starts[row - 1] + lengths[row - 1],
                    data,
                    starts[row],
                    starts[row] + lengths[row]);
        }
    }
}

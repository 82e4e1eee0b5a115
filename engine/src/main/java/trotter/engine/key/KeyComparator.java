package trotter.engine.key;

import java.util.List;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.value.Values;

/** Compares rows of two batches of keys as {@link Sorter} orders them, ascending or descending. */
public record KeyComparator(Batch left, Batch right, List<Direction> directions) {
    public int compare(int leftRow, int rightRow) {
        for (int i = 0; i < directions.size(); i++) {
            int order = compare(left.column(i), leftRow, right.column(i), rightRow);
            if (order != 0) {
                return directions.get(i) == Direction.DESCENDING ? -order : order;
            }
        }
        return 0;
    }

    private static int compare(Vector left, int leftRow, Vector right, int rightRow) {
        if (!left.isNull(leftRow) && !right.isNull(rightRow)) {
            if (left instanceof NumberVector these
                    && right instanceof NumberVector those
                    && these.kind() == those.kind()) {
                return Long.compareUnsigned(SortWords.ofNumber(these, leftRow), SortWords.ofNumber(those, rightRow));
            }
            if (left instanceof FixedPointVector these
                    && right instanceof FixedPointVector those
                    && these.unit().equals(those.unit())) {
                return Long.compare(
                        these.counts().values()[leftRow], those.counts().values()[rightRow]);
            }
            if (left instanceof BytesVector these
                    && right instanceof BytesVector those
                    && these.kind() == those.kind()) {
                return compareText(these, leftRow, those, rightRow);
            }
        }
        return Values.compare(left.get(leftRow), right.get(rightRow));
    }

    private static int compareText(BytesVector left, int leftRow, BytesVector right, int rightRow) {
        for (int skipped = 0; ; skipped += SortWords.TEXT_BYTES) {
            long word = SortWords.ofText(left, leftRow, skipped);
            long other = SortWords.ofText(right, rightRow, skipped);
            if (word != other || !SortWords.textGoesOn(word)) {
                return Long.compareUnsigned(word, other);
            }
        }
    }
}

package trotter.engine.operator;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/** A value for each group. The groups are read once, in order, a batch at a time. */
interface GroupColumn {
    /** Where the batch that starts at {@code from} ends, which is at {@code last} unless the values are large. */
    default int batchEnd(int from, int last) {
        return last;
    }

    Vector slice(int from, int to);

    /** Hands over a row for each group, and returns false as soon as {@code next} does. */
    static boolean push(List<GroupColumn> columns, int count, int batchRows, Predicate<Batch> next) {
        for (int from = 0, to; from < count; from = to) {
            to = from + Math.min(batchRows, count - from);
            for (GroupColumn column : columns) {
                to = column.batchEnd(from, to);
            }
            Vector[] vectors = new Vector[columns.size()];
            for (int i = 0; i < vectors.length; i++) {
                vectors[i] = columns.get(i).slice(from, to);
            }
            if (!next.test(Batch.of(to - from, vectors))) {
                return false;
            }
        }
        return true;
    }

    /** Values that have all been computed. */
    record Whole(Vector values) implements GroupColumn {
        @Override
        public Vector slice(int from, int to) {
            return to - from == values.size() ? values : values.select(Rows.range(from, to), to - from);
        }
    }

    /** Values that are computed as they are read. */
    final class Sliced implements GroupColumn {
        private final BiFunction<Integer, Integer, Vector> compute;
        private Vector computed = new NullVector(0);
        private int first;

        /** @param compute gives the values of the first groups of a range, of which there is at least one */
        Sliced(BiFunction<Integer, Integer, Vector> compute) {
            this.compute = compute;
        }

        @Override
        public int batchEnd(int from, int last) {
            if (from == first + computed.size()) {
                computed = compute.apply(from, last);
                first = from;
            }
            return Math.min(last, first + computed.size());
        }

        @Override
        public Vector slice(int from, int to) {
            return new Whole(computed).slice(from - first, to - first);
        }
    }
}

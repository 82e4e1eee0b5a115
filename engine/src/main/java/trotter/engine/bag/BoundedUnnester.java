package trotter.engine.bag;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.Vector;

/** Unnests a batch whose bags may be of any size. A large bag is taken a batch at a time, as a bag of its own. */
public final class BoundedUnnester {
    private BoundedUnnester() {}

    /**
     * Pushes the resulting rows, and returns false if {@code next} did.
     *
     * @param padded those of the columns in which an empty bag gives a null, as in an outer join
     */
    public static boolean push(
            Batch rows, List<Integer> columns, Set<Integer> padded, int batchRows, Predicate<Batch> next) {
        for (int column : columns) {
            if (LargeBag.isIn(rows.column(column))) {
                return pushLarge(rows, column, part -> push(part, columns, padded, batchRows, next));
            }
        }
        return new Unnester(rows, columns, padded).push(batchRows, next);
    }

    private static boolean pushLarge(Batch rows, int column, Predicate<Batch> parts) {
        for (int i = 0; i < rows.size(); i++) {
            Batch row = rows.slice(i, i + 1);
            if (row.column(column).get(0) instanceof LargeBag bag) {
                for (Batch members : bag.size() == 0 ? List.of(Batch.of(0)) : bag.batches()) {
                    Vector[] fields = row.columns().clone();
                    fields[column] = BagVector.single(members);
                    if (!parts.test(Batch.of(1, fields))) {
                        return false;
                    }
                }
            } else if (!parts.test(row)) {
                return false;
            }
        }
        return true;
    }
}

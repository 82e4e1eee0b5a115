package trotter.engine.expression;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/**
 * Evaluates a pure expression of one column once for each entry of that column's dictionary, and one of no column only
 * once. That is a {@link Trial}: if it warns or fails, the rows are evaluated, so that only real rows count.
 */
final class DistinctValuesEvaluator implements Computation {
    private final int column;
    private final Computation byRow;
    private final TrialEvaluator trial;
    private final DictionaryCache<Entries> cache = new DictionaryCache<>(this::evaluateEntries);
    private boolean tried;
    private @Nullable ConstantEvaluator constant;

    /** The result for each entry. If a null does not give null, its result comes after those. */
    private record Entries(Vector values, boolean fillsNulls) {}

    DistinctValuesEvaluator(int column, Computation byRow, TrialEvaluator trial) {
        this.column = column;
        this.byRow = byRow;
        this.trial = trial;
    }

    @Override
    public Vector apply(Frame frame) {
        Vector values = lookUp(frame);
        return values == null ? byRow.apply(frame) : values;
    }

    @Override
    public Outcome select(Frame frame, boolean wanted) {
        Vector truths = lookUp(frame);
        return truths == null ? byRow.select(frame, wanted) : Outcome.ofTruths(frame, truths, wanted);
    }

    private @Nullable Vector lookUp(Frame frame) {
        if (column == Shapes.NO_COLUMN) {
            return constant(frame);
        }
        if (!(frame.batch().encoded(column).loaded() instanceof DictionaryVector rows)) {
            return null;
        }
        Entries entries = cache.get(rows);
        if (entries == null) {
            return null;
        }
        return entries.fillsNulls
                ? DictionaryVector.complete(
                        rows.size(),
                        entries.values,
                        withNullsAs(rows, rows.dictionary().size()))
                : rows.withDictionary(entries.values);
    }

    private @Nullable Vector constant(Frame frame) {
        if (!tried) {
            tried = true;
            Vector value = trial.evaluate(Batch.of(1));
            constant = value == null ? null : new ConstantEvaluator(value);
        }
        return constant == null ? null : constant.apply(frame);
    }

    private @Nullable Entries evaluateEntries(Vector dictionary) {
        Vector ofNull = trial.evaluate(Batch.of(1));
        if (ofNull == null) {
            return null;
        }
        boolean fillsNulls = !ofNull.isNull(0);
        Vector inputs = dictionary;
        if (fillsNulls) {
            int[] places = Rows.range(0, dictionary.size() + 1);
            places[dictionary.size()] = -1;
            inputs = dictionary.gather(places, places.length);
        }
        Vector[] columns = new Vector[column + 1];
        Arrays.fill(columns, new NullVector(inputs.size()));
        columns[column] = inputs;
        Vector values = trial.evaluate(Batch.of(inputs.size(), columns));
        return values == null ? null : new Entries(values, fillsNulls);
    }

    private static int[] withNullsAs(DictionaryVector rows, int id) {
        int[] ids = rows.ids();
        int[] filled = new int[rows.size()];
        for (int i = 0; i < filled.length; i++) {
            filled[i] = ids[i] < 0 ? id : ids[i];
        }
        return filled;
    }
}

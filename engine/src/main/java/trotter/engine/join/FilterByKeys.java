package trotter.engine.join;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.expression.Evaluator;
import trotter.engine.key.KeyHashes;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;

/** Applies runtime filters. It runs those that drop the most first, and rests those that drop too few to pay. */
public record FilterByKeys(List<RuntimeFilter> filters) implements OperatorFactory {
    /** A filter is judged each time that it has seen this many batches. */
    private static final int TRIAL_BATCHES = 8;

    /** A filter that passed more than this share of rows sits out some batches, since sorted input may change. */
    private static final double MOST_PASSED = 0.7;

    private static final int RESTING_BATCHES = 128;

    @Override
    public Operator open(OperatorContext context, Operator next) {
        List<Applied> applied = new ArrayList<>();
        for (RuntimeFilter filter : filters) {
            KeyFilter keys = filter.keys(context);
            if (!keys.passesAll()) {
                applied.add(new Applied(filter, keys, context));
            }
        }
        return rows -> {
            Batch kept = rows;
            for (int i = 0; i < applied.size() && kept.size() > 0; i++) {
                kept = applied.get(i).apply(kept);
                if (i > 0 && applied.get(i).passed < applied.get(i - 1).passed) {
                    Collections.swap(applied, i - 1, i);
                }
            }
            return next.accept(kept);
        };
    }

    @Override
    public List<Exchange> reads() {
        return filters.stream()
                .flatMap(filter -> filter.build().reads().stream())
                .distinct()
                .toList();
    }

    private static final class Applied {
        private final RuntimeFilter filter;
        private final KeyFilter keys;
        private final @Nullable Evaluator cast;
        private final KeyHashes hasher = new KeyHashes();
        private int[] rows = {};
        private double passed = MOST_PASSED;
        private int batches;
        private long rowsIn;
        private long rowsOut;

        Applied(RuntimeFilter filter, KeyFilter keys, OperatorContext context) {
            this.filter = filter;
            this.keys = keys;
            this.cast = filter.cast() == null
                    ? null
                    : context.muted().compiler().compile(filter.cast().withChildren(List.of(filter.column())));
        }

        Batch apply(Batch batch) {
            if (++batches <= 0 && !filter.strict()) {
                return batch;
            }
            if (rows.length < batch.size()) {
                rows = new int[batch.size()];
            }
            int count = cast == null
                    ? keys.select(batch.column(filter.column().index()), hasher, rows)
                    : selectCast(cast, batch);
            rowsIn += batch.size();
            rowsOut += count;
            if (batches == TRIAL_BATCHES) {
                passed = rowsOut / (double) rowsIn;
                batches = passed > MOST_PASSED ? -RESTING_BATCHES : 0;
                rowsIn = 0;
                rowsOut = 0;
            }
            return count == batch.size() ? batch : batch.select(Arrays.copyOf(rows, count), count);
        }

        /** A value that cannot be cast stays, for the join's own cast to report. */
        private int selectCast(Evaluator evaluator, Batch batch) {
            Vector values = evaluator.evaluate(batch);
            int count = keys.select(values, hasher, rows);
            if (values instanceof NumberVector numbers && numbers.nulls() == null) {
                return count;
            }
            BitSet kept = new BitSet();
            Arrays.stream(rows, 0, count).forEach(kept::set);
            count = 0;
            for (int row = 0; row < batch.size(); row++) {
                rows[count] = row;
                count += kept.get(row) || values.isNull(row) ? 1 : 0;
            }
            return count;
        }
    }
}

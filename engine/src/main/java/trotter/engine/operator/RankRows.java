package trotter.engine.operator;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.key.KeyComparator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.NumberVector;
import trotter.language.type.Kind;
import trotter.language.value.Tuple;

/**
 * Ranks a task's rows among themselves. Each row gains two leading columns, the writer's number and the rank. The task
 * also sends how many ranks it used, so that {@link OffsetRanks} can make them global.
 *
 * @param ordering the order of the sorted input; null if rows are simply numbered
 */
public record RankRows(@Nullable Ordering ordering, boolean dense, Exchange totals, int firstWriter)
        implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Operator() {
            private final int writer = firstWriter + context.index();
            private long seen;
            private long rank;
            private @Nullable Batch previous;

            @Override
            public boolean accept(Batch rows) {
                int size = rows.size();
                long[] ranks = new long[size];
                KeyComparator within = ordering == null ? null : ordering.comparator(rows, rows);
                for (int row = 0; row < size; row++) {
                    seen++;
                    boolean tie =
                            row == 0 ? tiesWithPrevious(rows) : within != null && within.compare(row - 1, row) == 0;
                    if (!tie) {
                        rank = dense ? rank + 1 : seen;
                    }
                    ranks[row] = rank;
                }
                previous = rows;
                long[] writers = new long[size];
                Arrays.fill(writers, writer);
                Batch leading = Batch.of(
                        size,
                        new NumberVector(Kind.INT, size, writers, null),
                        new NumberVector(Kind.LONG, size, ranks, null));
                return next.accept(leading.beside(
                        ordering == null ? rows : ordering.layout().row(rows)));
            }

            private boolean tiesWithPrevious(Batch rows) {
                return ordering != null
                        && previous != null
                        && ordering.comparator(previous, rows).compare(previous.size() - 1, 0) == 0;
            }

            @Override
            public void finish() {
                Batch total = BatchBuilder.of(List.of(Tuple.of(writer, dense ? rank : seen)));
                context.send(total, totals, 0, writer);
            }
        };
    }

    @Override
    public List<Exchange> writes() {
        return List.of(totals);
    }

    @Override
    public boolean dependsOnTask() {
        return true;
    }
}

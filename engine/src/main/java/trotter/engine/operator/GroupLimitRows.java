package trotter.engine.operator;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.expression.Evaluator;
import trotter.engine.expression.Projector;
import trotter.engine.key.Direction;
import trotter.engine.key.KeyTable;
import trotter.engine.key.Prefixes;
import trotter.engine.memory.Reservation;
import trotter.engine.vector.Batch;
import trotter.language.expression.Expression;
import trotter.language.expression.SortKey;
import trotter.language.type.Kind;

/**
 * Drops a row once {@code count} rows of its group have been seen that sort before it. It keeps only key prefixes,
 * never rows.
 */
public record GroupLimitRows(List<Expression> groupKeys, SortKey key, int count) implements OperatorFactory {
    /**
     * With more prefixes than this, the heaps are cleared. If they dropped under half of the rows, they are not used
     * again.
     */
    private static final int MOST_PREFIXES = 1 << 17;

    @Override
    public Operator open(OperatorContext context, Operator next) {
        Projector keys = context.compiler().projection(groupKeys);
        Evaluator values = context.compiler().compile(key.value());
        Direction direction = key.descending() ? Direction.DESCENDING : Direction.ASCENDING;
        Operator limiter = new Operator() {
            private @Nullable Heaps heaps;
            private boolean givenUp;
            private final Reservation reservation = context.reservation();

            @Override
            public boolean accept(Batch rows) {
                return givenUp ? next.accept(rows) : keys.inSlices(rows, this::limit);
            }

            private boolean limit(Batch rows, Batch groups) {
                Prefixes prefixes = givenUp ? null : Prefixes.of(values.evaluate(rows), direction);
                if (prefixes == null) {
                    return next.accept(rows);
                }
                if (heaps == null || heaps.kind != prefixes.kind()) {
                    heaps = new Heaps(prefixes.kind(), count);
                }
                int[] kept = new int[rows.size()];
                int found = heaps.offer(groups, prefixes.words(), kept);
                long bytes = heaps.groups.bytes() + (long) Long.BYTES * heaps.best.length;
                if (heaps.best.length > MOST_PREFIXES || !context.spiller().admitsBuffer(reservation, bytes)) {
                    givenUp = 2 * heaps.kept > heaps.seen;
                    heaps = null;
                    reservation.release();
                }
                return next.accept(rows.gather(kept, found));
            }
        };
        return key.isUntyped() ? new CheckTextOrder(key).open(context, limiter) : limiter;
    }

    /** For each group, a max-heap of the {@code count} smallest prefixes so far. */
    private static final class Heaps {
        final Kind kind;
        private final int count;
        private final KeyTable groups = new KeyTable();
        long[] best = new long[0];
        long seen;
        long kept;

        Heaps(Kind kind, int count) {
            this.kind = kind;
            this.count = count;
        }

        /** Lists the rows that may still be among the first of their group, and returns how many there are. */
        int offer(Batch keys, long[] prefixes, int[] rows) {
            int[] numbers = groups.add(keys);
            int filled = best.length;
            if (groups.size() * count > filled) {
                best = Arrays.copyOf(best, 2 * groups.size() * count);
                Arrays.fill(best, filled, best.length, Long.MAX_VALUE);
            }
            int found = 0;
            for (int row = 0; row < rows.length; row++) {
                if (prefixes[row] <= best[numbers[row] * count]) {
                    rows[found++] = row;
                    replaceTop(numbers[row] * count, prefixes[row]);
                }
            }
            seen += rows.length;
            kept += found;
            return found;
        }

        private void replaceTop(int heap, long prefix) {
            int at = 0;
            for (int child = 1; child < count; child = 2 * at + 1) {
                if (child + 1 < count && best[heap + child + 1] > best[heap + child]) {
                    child++;
                }
                if (best[heap + child] <= prefix) {
                    break;
                }
                best[heap + at] = best[heap + child];
                at = child;
            }
            best[heap + at] = prefix;
        }
    }
}

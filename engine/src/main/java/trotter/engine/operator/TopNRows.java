package trotter.engine.operator;

import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.memory.Reservation;
import trotter.engine.memory.SpillFile;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;
import trotter.language.expression.Constant;
import trotter.language.type.SimpleType;

/** Passes a task's smallest rows, in order. Of rows that tie, the earlier ones win. */
public record TopNRows(Ordering ordering, int count) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Operator() {
            private final int batchRows = context.task().batchRows();
            private BatchBuilder candidates = new BatchBuilder();

            private final Reservation reservation = context.reservation();

            /** Earlier candidates, if even the best ones are too wide for memory. */
            private @Nullable SpilledBatches overflow;

            /** The worst of the best {@code count} rows so far. Only rows that sort before it are kept. */
            private @Nullable Batch threshold;

            @Override
            public boolean accept(Batch rows) {
                int[] better = Rows.range(0, rows.size());
                int found = threshold == null ? rows.size() : ordering.before(rows, threshold, better);
                Batch more = rows.select(better, found);
                // The room is asked for first, since growing the buffer holds its old and new arrays at once.
                boolean fits = context.spiller().admitsToKeep(reservation, candidates.bytes() + more.bytes());
                boolean enough = candidates.size() + found >= count + (fits ? Math.max(count, batchRows) : count);
                if (!fits && !enough) {
                    spill(more);
                    return true;
                }
                candidates.append(more);
                if (count > 0 && enough) {
                    Batch all = candidates.build();
                    int[] order = ordering.order(all);
                    candidates = new BatchBuilder();
                    candidates.append(all, order, 0, count);
                    // A copy, so that it does not keep the text of all the rows alive.
                    BatchBuilder worst = new BatchBuilder();
                    worst.append(all, order, count - 1, count);
                    threshold = worst.build();
                }
                return count > 0;
            }

            /** Writes the candidates, and then some more rows. */
            private SpilledBatches spill(Batch more) {
                if (overflow == null) {
                    SpillFile file = context.spiller().newFile();
                    context.task().resources().onClose(file::close);
                    overflow = new SpilledBatches(file);
                }
                SpilledBatches spilled = overflow;
                Predicate<Batch> write = rows -> {
                    spilled.add(rows);
                    return true;
                };
                candidates.build().inPieces(write);
                candidates = new BatchBuilder();
                reservation.release();
                more.inPieces(write);
                return spilled;
            }

            @Override
            public void finish() {
                if (overflow != null) {
                    Operator leading = new LimitRows(new Constant((long) count, SimpleType.LONG)).open(context, next);
                    ordering.sort(spill(Batch.of(0)), context, leading);
                    return;
                }
                Batch all = candidates.build();
                candidates = new BatchBuilder();
                context.push(all, Arrays.copyOf(ordering.order(all), Math.min(count, all.size())), next);
                reservation.release();
            }
        };
    }
}

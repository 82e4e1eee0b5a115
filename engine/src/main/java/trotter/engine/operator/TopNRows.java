package trotter.engine.operator;

import java.util.Arrays;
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
                candidates.append(rows.select(better, found));

                boolean fits = context.spiller().admitsToKeep(reservation, candidates.bytes());
                if (count > 0 && candidates.size() >= count + (fits ? Math.max(count, batchRows) : count)) {
                    Batch all = candidates.build();
                    int[] order = ordering.order(all);
                    candidates = new BatchBuilder();
                    candidates.append(all, order, 0, count);
                    threshold = all.gather(new int[] {order[count - 1]}, 1);
                } else if (!fits) {
                    spill();
                }
                return count > 0;
            }

            private SpilledBatches spill() {
                if (overflow == null) {
                    SpillFile file = context.spiller().newFile();
                    context.task().resources().onClose(file::close);
                    overflow = new SpilledBatches(file);
                }
                SpilledBatches spilled = overflow;
                candidates.build().inPieces(rows -> {
                    spilled.add(rows);
                    return true;
                });
                candidates = new BatchBuilder();
                reservation.release();
                return spilled;
            }

            @Override
            public void finish() {
                if (overflow != null) {
                    Operator leading = new LimitRows(new Constant((long) count, SimpleType.LONG)).open(context, next);
                    ordering.sort(spill(), context, leading);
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

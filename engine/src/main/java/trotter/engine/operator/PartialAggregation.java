package trotter.engine.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.engine.expression.Evaluator;
import trotter.engine.function.Accumulator;
import trotter.engine.key.Groups;
import trotter.engine.memory.Reservation;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.expression.Expression;
import trotter.language.plan.AggregateCall;

/**
 * Folds a task's rows by key ahead of a shuffle. It passes on the keys followed by each measure's partial state, and
 * may pass a key more than once.
 *
 * @param keys absent if the whole row is the key, as in DISTINCT
 */
public record PartialAggregation(@Nullable List<Expression> keys, List<AggregateCall> measures)
        implements OperatorFactory {
    /** At this many groups the table outgrows the cache. It goes on only if there are signs that keys repeat. */
    private static final int TRIAL_GROUPS = 1 << 16;

    private static final double TRIAL_SHARE = 0.8;

    /** At this many groups the table is emptied. Folding in so large a table costs nearly as much as shuffling a row. */
    private static final int MOST_GROUPS = 1 << 19;

    private static final double WORTHWHILE_SHARE = 0.2;

    /** After folding did not pay, this many times as many rows pass unfolded. */
    private static final int PAUSE = 30;

    private static final long MOST_BYTES = 64 << 20;

    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Folder(this, context, next);
    }

    private static final class Folder implements Operator {
        private final OperatorContext context;
        private final Operator next;
        private final UnaryOperator<Batch> keys;
        private final List<Feed> feeds = new ArrayList<>();
        private final Reservation reservation;

        private Groups groups = new Groups();
        private List<Accumulator> accumulators;
        private long foldedRows;
        private long rowsToPass;

        Folder(PartialAggregation operation, OperatorContext context, Operator next) {
            this.context = context;
            this.next = next;
            this.keys = operation.keys == null
                    ? UnaryOperator.identity()
                    : context.compiler().projection(operation.keys);
            this.reservation = context.reservation();
            for (AggregateCall measure : operation.measures) {
                feeds.add(new Feed(measure, context));
            }
            this.accumulators = start();
        }

        @Override
        public boolean accept(Batch rows) {
            Batch rowKeys = keys.apply(rows);
            if (rowsToPass > 0) {
                rowsToPass -= rows.size();
                List<Accumulator> single = start();
                feed(single, rows, Rows.range(0, rows.size()), rows.size());
                return next.accept(withStates(rowKeys, single));
            }
            int[] numbers = groups.add(rowKeys);
            long bytes = groups.bytes() + feed(accumulators, rows, numbers, groups.size());
            foldedRows += rows.size();
            boolean full = groups.size() >= MOST_GROUPS
                    || bytes > MOST_BYTES
                    || !context.spiller().admitsWaiting(reservation, bytes);
            boolean poor = groups.size() >= TRIAL_GROUPS
                    && groups.size() > (full ? WORTHWHILE_SHARE : TRIAL_SHARE) * foldedRows;
            rowsToPass = poor ? PAUSE * foldedRows : 0;
            if (full || poor) {
                finish();
            }
            return true;
        }

        @Override
        public void finish() {
            Batch folded = withStates(groups.keys(), accumulators);
            groups = new Groups();
            accumulators = start();
            foldedRows = 0;
            context.push(folded, Rows.range(0, folded.size()), next);
            reservation.release();
        }

        private List<Accumulator> start() {
            List<Accumulator> fresh = new ArrayList<>();
            for (Feed feed : feeds) {
                fresh.add(feed.accumulators.get());
            }
            return fresh;
        }

        /** Returns the bytes that the accumulators now hold. */
        private long feed(List<Accumulator> targets, Batch rows, int[] numbers, int groupCount) {
            long bytes = 0;
            for (int i = 0; i < feeds.size(); i++) {
                feeds.get(i).add(targets.get(i), rows, numbers, groupCount);
                bytes += targets.get(i).bytes();
            }
            return bytes;
        }

        private static Batch withStates(Batch keys, List<Accumulator> accumulators) {
            Vector[] states = new Vector[accumulators.size()];
            for (int i = 0; i < states.length; i++) {
                states[i] = accumulators.get(i).states(keys.size());
            }
            return states.length == 0 ? keys : keys.beside(Batch.of(keys.size(), states));
        }
    }

    /** Gives one measure the rows and fields that it asks for. */
    private static final class Feed {
        private final Supplier<Accumulator> accumulators;
        private final UnaryOperator<Batch> fields;
        private final @Nullable Evaluator filter;

        Feed(AggregateCall measure, OperatorContext context) {
            accumulators = context.functions().accumulators(measure.function(), measure.span(), context.task());
            fields = context.compiler().projection(measure.fields());
            filter = measure.filter() == null ? null : context.compiler().compile(measure.filter());
        }

        void add(Accumulator accumulator, Batch rows, int[] numbers, int groupCount) {
            if (filter == null) {
                accumulator.add(fields.apply(rows), numbers, groupCount);
            } else {
                int[] kept = new int[rows.size()];
                int count = Rows.whereTrue(filter.evaluate(rows), kept);
                accumulator.add(fields.apply(rows.gather(kept, count)), Rows.gather(numbers, kept, count), groupCount);
            }
        }
    }
}

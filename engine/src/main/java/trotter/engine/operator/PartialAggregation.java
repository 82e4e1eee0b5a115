package trotter.engine.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.engine.expression.Evaluator;
import trotter.engine.function.Accumulator;
import trotter.engine.key.KeyTable;
import trotter.engine.memory.Reservation;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.expression.Expression;
import trotter.language.plan.AggregateCall;

/**
 * Aggregates a task's rows by key before a shuffle. It passes on the keys followed by each aggregate's partial state,
 * and may pass a key more than once.
 *
 * @param keys null if the whole row is the key, as in DISTINCT
 */
public record PartialAggregation(@Nullable List<Expression> keys, List<AggregateCall> aggregates)
        implements OperatorFactory {
    /** At this many groups the table outgrows the cache, so aggregation goes on only if enough keys have repeated. */
    private static final int CHECK_AT_GROUPS = 1 << 16;

    private static final double MOST_DISTINCT_SHARE = 0.8;

    /** At this many groups the table is flushed, since a look-up then costs nearly as much as shuffling the row. */
    private static final int MOST_GROUPS = 1 << 19;

    private static final double MOST_DISTINCT_SHARE_WHEN_FULL = 0.2;

    /**
     * When aggregation has not reduced the rows enough, this many times as many rows bypass it before it is tried
     * again.
     */
    private static final int BYPASS_FACTOR = 30;

    private static final long MOST_BYTES = 64 << 20;

    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Aggregator(this, context, next);
    }

    private static final class Aggregator implements Operator {
        private final OperatorContext context;
        private final Operator next;
        private final UnaryOperator<Batch> keys;
        private final List<AggregateInput> inputs = new ArrayList<>();
        private final Reservation reservation;

        private KeyTable groups = new KeyTable();
        private List<Accumulator> accumulators;
        private long aggregatedRows;
        private long rowsToBypass;

        Aggregator(PartialAggregation factory, OperatorContext context, Operator next) {
            this.context = context;
            this.next = next;
            this.keys = factory.keys == null
                    ? UnaryOperator.identity()
                    : context.compiler().projection(factory.keys);
            this.reservation = context.reservation();
            for (AggregateCall call : factory.aggregates) {
                inputs.add(new AggregateInput(call, context));
            }
            this.accumulators = start();
        }

        @Override
        public boolean accept(Batch rows) {
            Batch rowKeys = keys.apply(rows);
            if (rowsToBypass > 0) {
                rowsToBypass -= rows.size();
                List<Accumulator> single = start();
                accumulate(single, rows, Rows.range(0, rows.size()), rows.size());
                return next.accept(withStates(rowKeys, single));
            }
            int[] numbers = groups.add(rowKeys);
            long bytes = groups.bytes() + accumulate(accumulators, rows, numbers, groups.size());
            aggregatedRows += rows.size();
            boolean full = groups.size() >= MOST_GROUPS
                    || bytes > MOST_BYTES
                    || !context.spiller().admitsBuffer(reservation, bytes);
            boolean ineffective = groups.size() >= CHECK_AT_GROUPS
                    && groups.size() > (full ? MOST_DISTINCT_SHARE_WHEN_FULL : MOST_DISTINCT_SHARE) * aggregatedRows;
            rowsToBypass = ineffective ? BYPASS_FACTOR * aggregatedRows : 0;
            if (full || ineffective) {
                finish();
            }
            return true;
        }

        @Override
        public void finish() {
            Batch partial = withStates(groups.keys(), accumulators);
            groups = new KeyTable();
            accumulators = start();
            aggregatedRows = 0;
            context.push(partial, Rows.range(0, partial.size()), next);
            reservation.release();
        }

        private List<Accumulator> start() {
            List<Accumulator> fresh = new ArrayList<>();
            for (AggregateInput input : inputs) {
                fresh.add(input.accumulators.get());
            }
            return fresh;
        }

        /** Returns the bytes that the accumulators now hold. */
        private long accumulate(List<Accumulator> targets, Batch rows, int[] numbers, int groupCount) {
            long bytes = 0;
            for (int i = 0; i < inputs.size(); i++) {
                inputs.get(i).add(targets.get(i), rows, numbers, groupCount);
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

    /** Evaluates the filter and the arguments of one aggregate call, and adds the rows to its accumulator. */
    private static final class AggregateInput {
        private final Supplier<Accumulator> accumulators;
        private final UnaryOperator<Batch> fields;
        private final @Nullable Evaluator filter;

        AggregateInput(AggregateCall call, OperatorContext context) {
            accumulators = context.functions().accumulators(call.function(), call.span(), context.task());
            fields = context.compiler().projection(call.fields());
            filter = call.filter() == null ? null : context.compiler().compile(call.filter());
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

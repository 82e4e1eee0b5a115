package trotter.engine.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.function.Accumulator;
import trotter.engine.function.SlicedAccumulator;
import trotter.engine.key.EntryKeys;
import trotter.engine.key.KeyTable;
import trotter.engine.key.PartitionedRows;
import trotter.engine.memory.Reservation;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.plan.AggregateCall;

/**
 * Aggregates a task's rows by key before a shuffle. It passes on the keys followed by each aggregate's partial state,
 * and may pass a key more than once.
 *
 * @param keys null if the whole row is the key, as in DISTINCT
 * @param inOrder whether a group's rows must be added one after another, which decides the last digits of a sum of doubles
 */
public record PartialAggregation(@Nullable List<Expression> keys, List<AggregateCall> aggregates, boolean inOrder)
        implements OperatorFactory {
    /**
     * Up to this many groups, each has several states that its rows take in turn. With one, each row would wait for the
     * previous row's result to be stored.
     */
    private static final int MOST_GROUPS_WITH_LANES = 32;

    private static final int LANES = 8;

    /** From this many groups on the table outgrows the cache, so it is kept only while rows find earlier groups in it. */
    private static final int CHECK_AT_GROUPS = 1 << 15;

    private static final int ROWS_PER_CHECK = 1 << 13;

    /** With more groups than this, a look-up by hash costs nearly as much as shuffling the row. */
    private static final int MOST_GROUPS = 1 << 19;

    /** A table has paid if it has at most this many groups for each row. A large one costs more, so must do better. */
    private static final double MOST_DISTINCT_SHARE = 0.7;

    private static final double MOST_DISTINCT_SHARE_WHEN_LARGE = 0.3;

    /** When a table has not paid, this many times as many rows bypass it before it is tried again. */
    private static final int BYPASS_FACTOR = 30;

    /** A table with more groups than this, which its rows keep finding, takes them as {@link PartitionedRows}. */
    private static final int PARTITION_AT_GROUPS = 100_000;

    private static final long MOST_BYTES = 64 << 20;

    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Aggregator(this, context, next);
    }

    private static final class Aggregator implements Operator {
        private final OperatorContext context;
        private final Operator next;
        private final AggregateInputs inputs;
        private final Reservation reservation;
        private final boolean oneKey;
        private KeyTable groups = new KeyTable();
        private List<Accumulator> accumulators;
        private int lanes;

        /** Whether any aggregate is a {@link SlicedAccumulator}. */
        private final boolean sliced;

        /** How many rows such an aggregate takes before its size is looked at again. */
        private int sliceRows = 1;

        private boolean mayPartition;
        private @Nullable PartitionedRows partitioned;

        /** True until a batch has shown whether {@link #entries} should stand in for the keys in the table. */
        private boolean mayUseEntries;

        private @Nullable EntryKeys entries;
        private int[] numbers = {};
        private long aggregatedRows;
        private long rowsToBypass;

        /** The rows since the last check, and how many of them found a group that was not among the newest. */
        private int checkedRows;

        private int hits;

        Aggregator(PartialAggregation factory, OperatorContext context, Operator next) {
            this.context = context;
            this.next = next;
            this.inputs = new AggregateInputs(factory.keys, factory.aggregates, context);
            this.reservation = context.reservation();
            this.oneKey = factory.keys != null && factory.keys.stream().allMatch(Constant.class::isInstance);
            this.accumulators = inputs.accumulators();
            this.sliced = accumulators.stream().anyMatch(SlicedAccumulator.class::isInstance);
            boolean mergeable = !factory.inOrder && accumulators.stream().allMatch(Accumulator::hasSmallStates);
            this.lanes = mergeable && !accumulators.isEmpty() ? LANES : 1;
            this.mayPartition = mergeable;
            this.mayUseEntries = !factory.inOrder;
        }

        @Override
        public boolean accept(Batch rows) {
            return inputs.evaluate(rows, sliced ? this::addInSlices : this::add);
        }

        private boolean addInSlices(Batch rows, Batch values) {
            for (int from = 0, to; from < rows.size(); from = to) {
                to = from + Math.min(rows.size() - from, sliceRows);
                if (!(to - from == rows.size()
                        ? add(rows, values)
                        : add(rows.slice(from, to), values.slice(from, to)))) {
                    return false;
                }
            }
            return true;
        }

        /** Adds rows to accumulators, and returns how many bytes those then hold. */
        private long accumulate(List<Accumulator> targets, Batch rows, Batch values, int[] states, int count) {
            long before = bytes(targets);
            inputs.add(targets, rows, values, states, count);
            long after = bytes(targets);
            if (sliced) {
                long fitting = context.task().batchBytes() * rows.size() / Math.max(1, after - before);
                sliceRows = (int) Math.max(1, Math.min(fitting, Math.min(2L * sliceRows, Integer.MAX_VALUE)));
            }
            return after;
        }

        private static long bytes(List<Accumulator> accumulators) {
            long bytes = 0;
            for (Accumulator accumulator : accumulators) {
                bytes += accumulator.bytes();
            }
            return bytes;
        }

        private boolean add(Batch rows, Batch values) {
            int size = rows.size();
            Batch keys = inputs.keys(values);
            if (rowsToBypass > 0) {
                rowsToBypass -= size;
                return accumulators.isEmpty()
                        ? next.accept(keys)
                        : push(withStates(keys, statePerRow(rows, values)), size, next::accept);
            }
            keys = forTable(keys);
            aggregatedRows += size;
            if (partitioned != null) {
                List<Accumulator> single = statePerRow(rows, values);
                Vector[] states = new Vector[single.size()];
                Arrays.setAll(states, i -> single.get(i).states(size));
                partitioned.add(keys, Batch.of(size, states));
                flushIfFull(groups.bytes() + bytes(accumulators) + partitioned.bytes());
                return true;
            }

            int before = groups.size();
            int[] found = number(keys);
            long bytes = groups.bytes() + accumulate(accumulators, rows, values, found, groups.size() * lanes);
            if (flushIfFull(bytes)) {
                return true;
            } else if (lanes > 1 && groups.size() > MOST_GROUPS_WITH_LANES) {
                flush();
                lanes = 1;
            } else if (before >= CHECK_AT_GROUPS && !groups.hasSmallRange() && missesTooOften(found, size, before)) {
                bypassUnlessPaid();
                flush();
            } else if (isWorthPartitioning()) {
                // Only keys that are added by partition lie together, so the table starts again.
                flush();
                partitioned = new PartitionedRows(groups, this::merge);
                mayPartition = false;
            }
            return true;
        }

        private Batch forTable(Batch keys) {
            if (mayUseEntries && keys.size() >= EntryKeys.LEAST_SAMPLE) {
                mayUseEntries = false;
                EntryKeys found = EntryKeys.of(keys);
                if (found != null) {
                    flush();
                    entries = found;
                }
            }
            Batch encoded = entries == null ? keys : entries.encode(keys);
            if (encoded == null) {
                flush();
                entries = null;
            }
            return encoded == null ? keys : encoded;
        }

        private List<Accumulator> statePerRow(Batch rows, Batch values) {
            List<Accumulator> single = inputs.accumulators();
            accumulate(single, rows, values, Rows.range(0, single.isEmpty() ? 0 : rows.size()), rows.size());
            return single;
        }

        private boolean isWorthPartitioning() {
            return mayPartition
                    && groups.size() > PARTITION_AT_GROUPS
                    && aggregatedRows > 2L * groups.size()
                    && groups.hashesWords()
                    && !groups.hasSmallRange();
        }

        private void merge(int[] found, Batch states) {
            for (int i = 0; i < accumulators.size(); i++) {
                accumulators.get(i).merge(states.column(i), found, groups.size());
            }
        }

        /** Returns whether the table was full. */
        private boolean flushIfFull(long bytes) {
            boolean full = bytes > MOST_BYTES || !context.spiller().admitsBuffer(reservation, bytes);
            if (full) {
                bypassUnlessPaid();
                finish();
            }
            return full;
        }

        @Override
        public void finish() {
            flush();
            groups = new KeyTable();
            reservation.release();
        }

        /** The state to which each row is added. */
        private int[] number(Batch keys) {
            int size = keys.size();
            if (!oneKey && lanes == 1) {
                return groups.add(keys);
            }
            boolean grown = numbers.length < size;
            numbers = grown ? new int[size] : numbers;
            if (!oneKey) {
                addLanes(groups.add(keys), size, lanes, numbers);
            } else if (grown || groups.size() == 0) {
                groups.add(keys.slice(0, 1));
                addLanes(new int[numbers.length], numbers.length, lanes, numbers);
            }
            return numbers;
        }

        private static void addLanes(int[] groups, int size, int lanes, int[] states) {
            for (int row = 0; row < size; row++) {
                states[row] = groups[row] * lanes + (row & (lanes - 1));
            }
        }

        /**
         * The share of rows that find an earlier group tells how many groups are yet to come. The newest groups do not
         * count, since rows that come sorted by key need no more than those.
         */
        private boolean missesTooOften(int[] found, int size, int groupsBefore) {
            hits += countBelow(found, size, groupsBefore - CHECK_AT_GROUPS / 8);
            checkedRows += size;
            if (checkedRows < ROWS_PER_CHECK) {
                return false;
            }
            boolean tooMany = (long) groupsBefore * checkedRows > (long) MOST_GROUPS * hits;
            checkedRows = 0;
            hits = 0;
            return tooMany;
        }

        private static int countBelow(int[] values, int size, int bound) {
            int count = 0;
            for (int row = 0; row < size; row++) {
                count += (values[row] - bound) >>> 31;
            }
            return count;
        }

        private void bypassUnlessPaid() {
            double most = groups.size() < 4 * CHECK_AT_GROUPS ? MOST_DISTINCT_SHARE : MOST_DISTINCT_SHARE_WHEN_LARGE;
            boolean paid = groups.size() < CHECK_AT_GROUPS || groups.size() <= most * aggregatedRows;
            rowsToBypass = paid ? 0 : BYPASS_FACTOR * aggregatedRows;
        }

        private void flush() {
            if (partitioned != null) {
                partitioned.flush();
                partitioned = null;
            }
            Batch keys = entries == null ? groups.keys() : entries.decode(groups.keys());
            if (lanes > 1) {
                int[] owners = new int[keys.size() * lanes];
                for (int state = 0; state < owners.length; state++) {
                    owners[state] = state / lanes;
                }
                keys = keys.gather(owners, owners.length);
            }
            List<GroupColumn> columns = accumulators.isEmpty() ? null : withStates(keys, accumulators);
            groups.clear();
            accumulators = inputs.accumulators();
            aggregatedRows = 0;
            if (columns == null) {
                pushInBatches(keys);
            } else {
                push(columns, keys.size(), this::pushInBatches);
            }
        }

        private boolean pushInBatches(Batch partial) {
            context.push(partial, Rows.range(0, partial.size()), next);
            return true;
        }

        private boolean push(List<GroupColumn> columns, int count, Predicate<Batch> receiver) {
            return GroupColumn.push(columns, count, sliced ? context.task().batchRows() : count, receiver);
        }

        private List<GroupColumn> withStates(Batch keys, List<Accumulator> sources) {
            List<GroupColumn> columns = new ArrayList<>();
            for (int i = 0; i < keys.columnCount(); i++) {
                columns.add(new GroupColumn.Whole(keys.encoded(i)));
            }
            for (Accumulator source : sources) {
                columns.add(
                        source instanceof SlicedAccumulator slices
                                ? new GroupColumn.Sliced((from, to) -> slices.states(
                                        Rows.range(from, to), context.task().batchBytes()))
                                : new GroupColumn.Whole(source.states(keys.size())));
            }
            return columns;
        }
    }
}

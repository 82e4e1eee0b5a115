package trotter.engine.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.engine.function.Accumulator;
import trotter.engine.function.SlicedAccumulator;
import trotter.engine.key.Buckets;
import trotter.engine.key.KeyTable;
import trotter.engine.key.Sorter;
import trotter.engine.spill.KeyRanges;
import trotter.engine.spill.SpilledBag;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;

/** Groups the rows of several sides by key, spilling if need be, and pushes one row for each key. */
record GroupMerger(List<Side> sides, boolean ordered, int batchRows, long batchBytes, Spiller spiller, Operator next)
        implements KeyRanges.Receiver {
    /** A batch also ends once its bags hold this many times the usual number of rows, to limit its size. */
    private static final int MEMBERS_PER_ROW = 8;

    /**
     * One input. It gives a bag of its rows if {@code collects}. Otherwise its rows are keys and partial states, which
     * are merged.
     *
     * @param partial whether it gives the merged states, and not their results
     */
    record Side(KeyLayout layout, boolean collects, List<Supplier<Accumulator>> aggregates, boolean partial) {}

    /** Returns false if no more rows are wanted. */
    boolean merge(List<? extends Iterable<Batch>> rows) {
        return KeyRanges.forGrouping(
                        sides.stream()
                                .<UnaryOperator<Batch>>map(side -> side.layout()::keys)
                                .toList(),
                        spiller)
                .visit(rows, this);
    }

    @Override
    public boolean fitting(List<List<Batch>> rows) {
        return push(rows, this::collect);
    }

    @Override
    public boolean oneKey(List<SpilledBatches> rows) {
        return push(rows, this::spill);
    }

    /** Reads a side, and returns a function that gives its columns once all groups are known. */
    private interface Reader {
        Function<GroupOrder, List<GroupColumn>> read(Side side, Iterable<Batch> batches, KeyTable groups);
    }

    /**
     * The order in which groups are pushed.
     *
     * @param groups absent if that is the order of their numbers
     */
    private record GroupOrder(int count, int @Nullable [] groups) {
        List<GroupColumn> columns(Batch byGroup) {
            Batch sorted = groups == null ? byGroup : byGroup.pick(groups, count);
            List<GroupColumn> columns = new ArrayList<>();
            for (int i = 0; i < sorted.columnCount(); i++) {
                columns.add(new GroupColumn.Whole(sorted.encoded(i)));
            }
            return columns;
        }

        int[] range(int from, int to) {
            return groups == null ? Rows.range(from, to) : Arrays.copyOfRange(groups, from, to);
        }

        /** Replaces groups' numbers by their places in the order. */
        void renumber(int[] numbers) {
            if (groups != null) {
                int[] places = new int[count];
                for (int place = 0; place < count; place++) {
                    places[groups[place]] = place;
                }
                System.arraycopy(Rows.select(places, numbers, numbers.length), 0, numbers, 0, numbers.length);
            }
        }
    }

    /** Each batch's bags are made compact as it is pushed, since that is how nested operators need them. */
    private record Members(Batch rows, Buckets buckets, int batchRows) implements GroupColumn {
        @Override
        public int batchEnd(int from, int last) {
            int[] offsets = buckets.offsets();
            long most = offsets[from] + (long) MEMBERS_PER_ROW * batchRows;
            int found = Arrays.binarySearch(offsets, from + 1, last, (int) Math.min(Integer.MAX_VALUE, most));
            return found < 0 ? ~found : found;
        }

        @Override
        public Vector slice(int from, int to) {
            int[] offsets = buckets.offsets();
            int[] members = Arrays.copyOfRange(buckets.rows(), offsets[from], offsets[to]);
            return BagVector.consecutive(to - from, rows.pick(members, members.length), buckets.sizes(from, to), null);
        }
    }

    private boolean push(List<? extends Iterable<Batch>> rows, Reader bags) {
        KeyTable groups = new KeyTable();
        List<Function<GroupOrder, List<GroupColumn>>> yields = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            Side side = sides.get(i);
            yields.add(side.collects() ? bags.read(side, rows.get(i), groups) : mergeStates(side, rows.get(i), groups));
        }

        Batch keys = groups.keys();
        GroupOrder order = new GroupOrder(keys.size(), ordered ? Sorter.serialisedOrder(keys) : null);
        if (sides.get(0).layout().columns() == null) {
            return keys.inBatches(
                    order.groups == null ? Rows.range(0, order.count) : order.groups, batchRows, next::accept);
        }
        List<GroupColumn> columns = order.columns(keys);
        for (Function<GroupOrder, List<GroupColumn>> side : yields) {
            columns.addAll(side.apply(order));
        }
        return GroupColumn.push(columns, order.count, batchRows, batch -> batch.inPieces(next::accept));
    }

    private Function<GroupOrder, List<GroupColumn>> collect(Side side, Iterable<Batch> batches, KeyTable groups) {
        List<Batch> members = new ArrayList<>();
        batches.forEach(batch -> members.add(side.layout().row(batch)));
        Batch rows = BatchBuilder.concatenate(members);
        int[] numbers = new int[rows.size()];
        int done = 0;
        for (Batch batch : batches) {
            System.arraycopy(groups.add(side.layout().keys(batch)), 0, numbers, done, batch.size());
            done += batch.size();
        }
        return order -> {
            order.renumber(numbers);
            return List.of(new Members(rows, Buckets.of(numbers, rows.size(), order.count), batchRows));
        };
    }

    private Function<GroupOrder, List<GroupColumn>> spill(Side side, Iterable<Batch> batches, KeyTable groups) {
        SpilledBag bag = SpilledBag.of(spiller, members -> {
            for (Batch batch : batches) {
                if (groups.size() == 0) {
                    groups.add(side.layout().keys(batch).slice(0, 1));
                }
                members.add(side.layout().row(batch));
            }
        });
        return order -> List.of(new GroupColumn.Whole(VectorBuilder.of(bag)));
    }

    private Function<GroupOrder, List<GroupColumn>> mergeStates(Side side, Iterable<Batch> batches, KeyTable groups) {
        List<Accumulator> accumulators = new ArrayList<>();
        for (Supplier<Accumulator> aggregate : side.aggregates()) {
            accumulators.add(aggregate.get());
        }
        for (Batch batch : batches) {
            int[] numbers = groups.add(side.layout().keys(batch));
            for (int i = 0; i < accumulators.size(); i++) {
                accumulators.get(i).merge(batch.column(side.layout().computed() + i), numbers, groups.size());
            }
        }
        return order -> {
            List<GroupColumn> results = new ArrayList<>();
            for (Accumulator accumulator : accumulators) {
                if (accumulator instanceof SlicedAccumulator sliced) {
                    results.add(new GroupColumn.Sliced((from, to) -> side.partial
                            ? sliced.states(order.range(from, to), batchBytes)
                            : sliced.results(order.range(from, to), batchBytes)));
                } else {
                    Vector values = side.partial ? accumulator.states(order.count) : accumulator.results(order.count);
                    results.addAll(order.columns(Batch.of(order.count, values)));
                }
            }
            return results;
        };
    }
}

package trotter.engine.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import trotter.engine.function.Accumulator;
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
record GroupMerger(List<Side> sides, boolean ordered, int batchRows, Spiller spiller, Operator next)
        implements KeyRanges.Receiver {
    /** A batch also ends once its bags hold this many times the usual number of rows, to limit its size. */
    private static final int MEMBERS_PER_ROW = 8;

    /**
     * One input. It gives a bag of its rows if {@code collects}. Otherwise its rows are keys and partial states, which
     * are merged.
     */
    record Side(KeyLayout layout, boolean collects, List<Supplier<Accumulator>> aggregates) {}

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
        return push(rows, GroupMerger::collect);
    }

    @Override
    public boolean oneKey(List<SpilledBatches> rows) {
        return push(rows, this::spill);
    }

    /** Reads a side, and returns a function that builds its columns once the number of groups is known. */
    private interface Reader {
        IntFunction<List<Vector>> read(Side side, Iterable<Batch> batches, KeyTable groups);
    }

    private boolean push(List<? extends Iterable<Batch>> rows, Reader bags) {
        KeyTable groups = new KeyTable();
        List<IntFunction<List<Vector>>> yields = new ArrayList<>();
        for (int i = 0; i < sides.size(); i++) {
            Side side = sides.get(i);
            yields.add(side.collects() ? bags.read(side, rows.get(i), groups) : mergeStates(side, rows.get(i), groups));
        }
        int count = groups.size();
        List<Vector> columns = new ArrayList<>();
        yields.forEach(side -> columns.addAll(side.apply(count)));
        Batch keys = groups.keys();
        Batch merged = columns.isEmpty() ? keys : keys.beside(Batch.of(count, columns.toArray(new Vector[0])));
        return pushInBatches(merged, ordered ? Sorter.serialisedOrder(keys) : Rows.range(0, count));
    }

    private static IntFunction<List<Vector>> collect(Side side, Iterable<Batch> batches, KeyTable groups) {
        List<Batch> members = new ArrayList<>();
        batches.forEach(batch -> members.add(side.layout().row(batch)));
        Batch rows = BatchBuilder.concatenate(members);
        int[] numbers = new int[rows.size()];
        int done = 0;
        for (Batch batch : batches) {
            System.arraycopy(groups.add(side.layout().keys(batch)), 0, numbers, done, batch.size());
            done += batch.size();
        }
        return groupCount -> {
            Buckets buckets = Buckets.of(numbers, rows.size(), groupCount);
            int[] lengths = buckets.sizes();
            return List.of(new BagVector(
                    groupCount, rows.gather(buckets.rows(), rows.size()), buckets.offsets(), lengths, null));
        };
    }

    private IntFunction<List<Vector>> spill(Side side, Iterable<Batch> batches, KeyTable groups) {
        SpilledBag bag = SpilledBag.of(spiller, members -> {
            for (Batch batch : batches) {
                if (groups.size() == 0) {
                    groups.add(side.layout().keys(batch).slice(0, 1));
                }
                members.add(side.layout().row(batch));
            }
        });
        return groupCount -> List.of(VectorBuilder.of(bag));
    }

    private static IntFunction<List<Vector>> mergeStates(Side side, Iterable<Batch> batches, KeyTable groups) {
        List<Accumulator> accumulators =
                side.aggregates().stream().map(Supplier::get).toList();
        for (Batch batch : batches) {
            int[] numbers = groups.add(side.layout().keys(batch));
            for (int i = 0; i < accumulators.size(); i++) {
                accumulators.get(i).merge(batch.column(side.layout().computed() + i), numbers, groups.size());
            }
        }
        return groupCount -> accumulators.stream()
                .map(accumulator -> accumulator.results(groupCount))
                .toList();
    }

    private boolean pushInBatches(Batch rows, int[] order) {
        long[] members = new long[rows.size()];
        for (Vector column : rows.columns()) {
            if (column instanceof BagVector bags) {
                addLengths(bags, members);
            }
        }
        for (int from = 0, to; from < order.length; from = to) {
            to = batchEnd(order, from, members);
            if (!rows.gather(Arrays.copyOfRange(order, from, to), to - from).inPieces(next::accept)) {
                return false;
            }
        }
        return true;
    }

    private static void addLengths(BagVector bags, long[] members) {
        for (int i = 0; i < members.length; i++) {
            members[i] += bags.lengths()[i];
        }
    }

    private int batchEnd(int[] order, int from, long[] members) {
        int last = from + Math.min(batchRows, order.length - from);
        int to = from;
        for (long room = (long) MEMBERS_PER_ROW * batchRows; to < last && room > 0; to++) {
            room -= members[order[to]];
        }
        return to;
    }
}

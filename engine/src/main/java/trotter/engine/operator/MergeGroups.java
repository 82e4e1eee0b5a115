package trotter.engine.operator;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import trotter.engine.exchange.Exchange;
import trotter.engine.function.Accumulator;
import trotter.engine.key.Buckets;
import trotter.engine.key.Groups;
import trotter.engine.key.Sorter;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.plan.Measure;

/**
 * Finishes a grouping, one partition at a time. Each row is a key followed by what each side yields.
 *
 * @param ordered whether keys come in Apache Pig's order
 */
public record MergeGroups(List<Side> sides, boolean ordered) implements RowSource {
    /** Bags make a batch heavy, so it also ends after this many times the usual rows inside them. */
    private static final int MEMBERS_PER_ROW = 8;

    /** One input: rows for a bag if {@code collects}, and otherwise what {@link PartialGroups} made for the measures. */
    public record Side(Exchange exchange, KeyLayout layout, boolean collects, List<Measure> measures)
            implements Serializable {}

    @Override
    public int pieces() {
        return sides.get(0).exchange().partitions();
    }

    @Override
    public List<Exchange> reads() {
        return sides.stream().map(Side::exchange).toList();
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next) {
        Groups groups = new Groups();
        List<IntFunction<List<Vector>>> yields = new ArrayList<>();
        for (Side side : sides) {
            Iterable<Batch> batches = context.batches(side.exchange(), piece);
            yields.add(side.collects() ? collect(side, batches, groups) : merge(side, batches, groups, context));
        }
        int count = groups.size();
        List<Vector> columns = new ArrayList<>();
        yields.forEach(side -> columns.addAll(side.apply(count)));
        Batch keys = groups.keys();
        Batch rows = columns.isEmpty() ? keys : keys.beside(Batch.of(count, columns.toArray(new Vector[0])));
        return push(
                rows,
                ordered ? Sorter.serialisedOrder(keys) : Rows.range(0, count),
                context.task().batchRows(),
                next);
    }

    /** Reads a side, and returns what gives its column once the number of groups is known. */
    private static IntFunction<List<Vector>> collect(Side side, Iterable<Batch> batches, Groups groups) {
        List<Batch> members = new ArrayList<>();
        int[] numbers = new int[0];
        int count = 0;
        for (Batch batch : batches) {
            if (count + batch.size() > numbers.length) {
                numbers = Arrays.copyOf(numbers, 2 * (count + batch.size()));
            }
            System.arraycopy(groups.add(side.layout().keys(batch)), 0, numbers, count, batch.size());
            count += batch.size();
            members.add(side.layout().row(batch));
        }
        Batch rows = BatchBuilder.concatenate(members);
        int[] groupOfRow = numbers;
        return groupCount -> {
            Buckets buckets = Buckets.of(groupOfRow, rows.size(), groupCount);
            int[] lengths = new int[groupCount];
            Arrays.setAll(lengths, buckets::size);
            return List.of(new BagVector(
                    groupCount, rows.gather(buckets.rows(), rows.size()), buckets.offsets(), lengths, null));
        };
    }

    private static IntFunction<List<Vector>> merge(
            Side side, Iterable<Batch> batches, Groups groups, OperatorContext context) {
        List<Accumulator> accumulators = new ArrayList<>();
        for (Measure measure : side.measures()) {
            accumulators.add(context.functions()
                    .accumulators(measure.function(), measure.span(), context.task())
                    .get());
        }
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

    private static boolean push(Batch rows, int[] order, int batchRows, Operator next) {
        List<BagVector> bags = Arrays.stream(rows.columns())
                .filter(BagVector.class::isInstance)
                .map(BagVector.class::cast)
                .toList();
        for (int from = 0, to = 0; from < order.length; from = to) {
            for (long members = 0;
                    to < order.length && to - from < batchRows && members < (long) MEMBERS_PER_ROW * batchRows;
                    to++) {
                for (int i = 0; i < bags.size(); i++) {
                    members += bags.get(i).lengths()[order[to]];
                }
            }
            if (!next.accept(rows.gather(Arrays.copyOfRange(order, from, to), to - from))) {
                return false;
            }
        }
        return true;
    }
}

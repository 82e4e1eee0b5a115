package trotter.engine.bag;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.Direction;
import trotter.engine.key.KeyTable;
import trotter.engine.spill.KeyRanges;
import trotter.engine.spill.SpilledBag;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.source.Diagnostic;
import trotter.language.value.Bag;

/** The nested operators on one bag that need not fit in memory. Each streams its rows into a new bag on disk. */
final class LargeBags {
    static final int BATCH_ROWS = 2048;

    /** A bag that is read whole is copied a few times, so it may take at most the heap divided by this. */
    private static final int LOADED_SHARE = 10;

    private static final long MOST_LOADED_BYTES = 1 << 30;

    private LargeBags() {}

    /** Applies an operator to each bag in turn: {@code large} to those on disk, and {@code small} to the others. */
    static Vector each(Vector column, IntFunction<Vector> small, BiFunction<SpilledBag, Integer, Bag> large) {
        @Nullable Object[] results = new Object[column.size()];
        for (int i = 0; i < results.length; i++) {
            results[i] = column.get(i) instanceof SpilledBag bag
                    ? large.apply(bag, i)
                    : small.apply(i).get(0);
        }
        return new ObjectVector(results.length, results);
    }

    static BagVector inMemory(LargeBag bag) {
        long heap = Runtime.getRuntime().maxMemory();
        if (bag.bytes() > Math.min(MOST_LOADED_BYTES, heap / LOADED_SHARE)) {
            throw Diagnostic.error(
                            "a bag of " + bag.size() + " rows and " + (bag.bytes() >> 20)
                                    + " MB must be in memory here, and is too large for that",
                            null)
                    .withNote(
                            "FLATTEN it first, or raise PIG_HEAPSIZE; the text formats and BinStorage store a bag of any size")
                    .exception();
        }
        BatchBuilder rows = new BatchBuilder();
        bag.batches().forEach(rows::append);
        return BagVector.single(rows.build());
    }

    static Vector only(Vector column, int row) {
        return column.gather(new int[] {row}, 1);
    }

    static Bag map(SpilledBag bag, Bags.RowMapper change) {
        return SpilledBag.of(
                bag.spiller(),
                result -> bag.batches()
                        .forEach(rows -> change.map(rows, changed -> {
                            result.add(changed);
                            return true;
                        })));
    }

    static Bag unnest(SpilledBag bag, List<Integer> columns) {
        return columns.isEmpty()
                ? bag
                : SpilledBag.of(
                        bag.spiller(),
                        result -> bag.batches()
                                .forEach(rows -> addUnnested(rows, columns, UnaryOperator.identity(), result)));
    }

    /** Unnests bags that are in memory, but whose rows hold large bags. */
    static Vector unnestEach(BagVector bags, List<Integer> columns) {
        return fill(
                bags.size(),
                bags.rows(),
                (row, result) -> addUnnested(bags.rowsOf(row), columns, UnaryOperator.identity(), result));
    }

    static Vector cross(Batch bags, List<Integer> columns, UnaryOperator<Batch> splice) {
        return fill(bags.size(), bags, (row, result) -> addUnnested(bags.slice(row, row + 1), columns, splice, result));
    }

    /** Builds a column of spilled bags, with the spiller of a large bag among {@code sources}. */
    private static Vector fill(int size, Batch sources, BiConsumer<Integer, SpilledBatches> rows) {
        Spiller spiller = Arrays.stream(sources.columns())
                .filter(LargeBag::isIn)
                .flatMap(column -> IntStream.range(0, column.size()).mapToObj(column::get))
                .filter(SpilledBag.class::isInstance)
                .map(bag -> ((SpilledBag) bag).spiller())
                .findFirst()
                .orElseThrow();
        return new ObjectVector(
                size,
                IntStream.range(0, size)
                        .mapToObj(row -> SpilledBag.of(spiller, result -> rows.accept(row, result)))
                        .toArray());
    }

    private static void addUnnested(
            Batch rows, List<Integer> columns, UnaryOperator<Batch> change, SpilledBatches result) {
        BoundedUnnester.push(rows, columns, Set.of(), BATCH_ROWS, unnested -> {
            result.add(change.apply(unnested));
            return true;
        });
    }

    static Bag sort(SpilledBag bag, UnaryOperator<Batch> keys, List<Direction> directions) {
        return SpilledBag.of(
                bag.spiller(),
                result -> new KeyRanges(List.of(keys), directions, bag.spiller())
                        .sort(bag.batches(), BATCH_ROWS, rows -> {
                            result.add(rows);
                            return true;
                        }));
    }

    static Bag limit(SpilledBag bag, long count) {
        return count >= bag.size()
                ? bag
                : SpilledBag.of(bag.spiller(), result -> {
                    for (int i = 0; result.rows() < count; i++) {
                        Batch rows = bag.batches().batch(i);
                        result.add(rows.slice(0, (int) Math.min(rows.size(), count - result.rows())));
                    }
                });
    }

    static Bag distinct(SpilledBag bag) {
        return SpilledBag.of(bag.spiller(), result -> addDistinct(bag.batches(), List.of(), bag.spiller(), result));
    }

    /** Adds each row once, unless it is unwanted. */
    static void addDistinct(Iterable<Batch> rows, Iterable<Batch> unwanted, Spiller spiller, SpilledBatches result) {
        KeyRanges.forGrouping(List.of(UnaryOperator.identity(), UnaryOperator.identity()), spiller)
                .visit(List.of(unwanted, rows), new KeyRanges.Receiver() {
                    @Override
                    public boolean fitting(List<List<Batch>> sides) {
                        KeyTable seen = new KeyTable();
                        sides.get(0).forEach(seen::add);
                        int first = seen.size();
                        sides.get(1).forEach(seen::add);
                        addAll(seen.keys().slice(first, seen.size()), result);
                        return true;
                    }

                    @Override
                    public boolean oneKey(List<SpilledBatches> sides) {
                        if (sides.get(0).rows() == 0) {
                            result.add(sides.get(1).batch(0).slice(0, 1));
                        }
                        return true;
                    }
                });
    }

    static void addAll(Batch rows, SpilledBatches result) {
        rows.inBatches(Rows.range(0, rows.size()), BATCH_ROWS, some -> {
            result.add(some);
            return true;
        });
    }
}

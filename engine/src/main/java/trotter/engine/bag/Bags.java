package trotter.engine.bag;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import trotter.engine.key.Direction;
import trotter.engine.key.Sorter;
import trotter.engine.spill.SpilledBag;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.source.Diagnostic;
import trotter.language.value.Bag;
import trotter.language.value.Values;

/**
 * The operators of a nested block. Each runs once over the rows of all the bags of a batch, knowing each row's bag by
 * its number. All but {@link #project} read a null bag as an empty one.
 */
public final class Bags {
    /** Gives a row for each row, in one batch or several. */
    public interface RowMapper {
        boolean map(Batch rows, Predicate<Batch> next);
    }

    private Bags() {}

    /** Any vector that holds only bags and nulls, in columns. A large bag is read into memory, or refused. */
    public static BagVector of(Vector column) {
        Vector vector = VectorBuilder.unboxed(column);
        if (vector instanceof BagVector bags) {
            return bags;
        }
        int size = vector.size();
        VectorBuilder bags = new VectorBuilder(size + 1);
        for (int i = 0; i < size; i++) {
            Object value = vector.get(i);
            if (value != null && !(value instanceof Bag)) {
                throw Diagnostic.error(
                                "expected a bag, but the value is "
                                        + Values.kindOf(value).withArticle(),
                                null)
                        .exception();
            }
            if (value instanceof LargeBag large) {
                bags.append(LargeBags.inMemory(large));
            } else {
                bags.add(value);
            }
        }
        // An extra bag makes the builder give a BagVector even if all the others are null.
        bags.add(Bag.of(List.of()));
        return (BagVector) bags.build().gather(Rows.range(0, size), size);
    }

    /** A bag on disk of these rows. */
    public static Bag onDisk(Batch rows, Spiller spiller) {
        return SpilledBag.of(spiller, result -> LargeBags.addAll(rows, result));
    }

    public static Vector project(Vector column, RowMapper projection, Spiller spiller) {
        if (LargeBag.isIn(column)) {
            return LargeBags.each(
                    column,
                    row -> project(LargeBags.only(column, row), projection, spiller),
                    (bag, row) -> LargeBags.map(bag, projection));
        }
        BagVector bags = of(column).compact();
        long[] lengths = new long[bags.size()];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = bags.lengths()[i];
        }
        BagResults results = new BagResults(lengths, bags.nulls(), spiller);
        projection.map(bags.rows(), results::add);
        return results.build();
    }

    public static Vector filter(Vector column, Function<Batch, Vector> condition) {
        if (LargeBag.isIn(column)) {
            return LargeBags.each(
                    column,
                    row -> filter(LargeBags.only(column, row), condition),
                    (bag, row) -> LargeBags.map(bag, (rows, next) -> next.test(rows.where(condition.apply(rows)))));
        }

        BagVector bags = of(column).compact();
        int[] kept = new int[bags.rows().size()];
        return keep(bags, kept, Rows.whereTrue(condition.apply(bags.rows()), kept));
    }

    public static Vector unnest(Vector column, List<Integer> columns, Spiller spiller) {
        if (LargeBag.isIn(column)) {
            return LargeBags.each(
                    column,
                    row -> unnest(LargeBags.only(column, row), columns, spiller),
                    (bag, row) -> LargeBags.unnest(bag, columns));
        }

        BagVector bags = of(column);
        if (columns.isEmpty()) {
            return bags.withNulls(null);
        }
        bags = bags.compact();
        if (Arrays.stream(bags.rows().columns()).anyMatch(LargeBag::isIn)) {
            return LargeBags.unnestEach(bags, columns);
        }
        Unnester unnester = new Unnester(bags.rows(), columns, Set.of());
        long[] counts = unnester.counts();
        int[] parents = bags.parents();
        long[] lengths = new long[bags.size()];
        for (int i = 0; i < counts.length; i++) {
            lengths[parents[i]] += counts[i];
        }
        return collect(unnester, UnaryOperator.identity(), new BagResults(lengths, null, spiller));
    }

    public static Vector sort(Vector column, UnaryOperator<Batch> keys, boolean[] descending) {
        if (LargeBag.isIn(column)) {
            return LargeBags.each(
                    column,
                    row -> sort(LargeBags.only(column, row), keys, descending),
                    (bag, row) -> LargeBags.sort(bag, keys, Direction.of(descending)));
        }

        BagVector bags = of(column).compact();
        int[] order = Sorter.orderWithin(bags, keys.apply(bags.rows()), Direction.of(descending));
        return new BagVector(bags.size(), bags.rows().pick(order, order.length), bags.starts(), bags.lengths(), null);
    }

    public static Vector limit(Vector column, Vector counts) {
        if (LargeBag.isIn(column)) {
            return LargeBags.each(
                    column,
                    row -> limit(LargeBags.only(column, row), LargeBags.only(counts, row)),
                    (bag, row) -> LargeBags.limit(bag, limitAt(counts, row)));
        }

        BagVector bags = of(column);
        int[] lengths = new int[bags.size()];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = (int) Math.min(bags.lengths()[i], limitAt(counts, i));
        }
        return new BagVector(bags.size(), bags.rows(), bags.starts(), lengths, null);
    }

    /** The count of a LIMIT, nested or not. */
    public static long limitAt(Vector counts, int row) {
        if (counts instanceof NumberVector numbers
                && !numbers.isFloating()
                && !numbers.isNull(row)
                && numbers.values()[row] >= 0) {
            return numbers.values()[row];
        }
        if (counts.get(row) instanceof Number count && count.longValue() >= 0) {
            return count.longValue();
        }
        throw Diagnostic.error("LIMIT needs a count of zero or more, but got " + counts.get(row), null)
                .exception();
    }

    /** Each row once, in ascending order. */
    public static Vector sortedDistinct(Vector column) {
        return sort(
                distinct(column), rows -> Batch.of(rows.size(), new TupleVector(rows, null)), new boolean[] {false});
    }

    public static Vector distinct(Vector column) {
        if (LargeBag.isIn(column)) {
            return LargeBags.each(
                    column, row -> distinct(LargeBags.only(column, row)), (bag, row) -> LargeBags.distinct(bag));
        }

        BagVector bags = of(column).compact();
        int[] firsts = new int[bags.rows().size()];
        return keep(bags, firsts, FirstOccurrences.find(bags, firsts));
    }

    /** The rows of one bag that another lacks and, if {@code bothWays}, the reverse too. Each comes once, in a bag on disk. */
    public static Bag difference(Bag left, Bag right, boolean bothWays, Spiller spiller) {
        return SpilledBag.of(spiller, result -> {
            LargeBags.addDistinct(batches(left), batches(right), spiller, result);
            if (bothWays) {
                LargeBags.addDistinct(batches(right), batches(left), spiller, result);
            }
        });
    }

    private static Iterable<Batch> batches(Bag bag) {
        return bag instanceof LargeBag large
                ? large.batches()
                : List.of(of(VectorBuilder.of(bag)).rowsOf(0));
    }

    public static Vector cross(List<Vector> columns, Spiller spiller) {
        int size = columns.get(0).size();
        Vector[] bags = new Vector[columns.size()];
        Arrays.setAll(bags, i -> unnest(columns.get(i), List.of(), spiller));
        List<Integer> all = IntStream.range(0, bags.length).boxed().toList();
        if (Arrays.stream(bags).anyMatch(LargeBag::isIn)) {
            return LargeBags.cross(Batch.of(size, bags), all, Bags::spliced);
        }
        Unnester unnester = new Unnester(Batch.of(size, bags), all, Set.of());
        return collect(unnester, Bags::spliced, new BagResults(unnester.counts(), null, spiller));
    }

    /** The fields of each row's tuples, side by side. */
    private static Batch spliced(Batch tuples) {
        Batch rows = Batch.of(tuples.size());
        for (Vector column : tuples.columns()) {
            rows = rows.beside(((TupleVector) column).fields());
        }
        return rows;
    }

    private static Vector collect(Unnester unnester, UnaryOperator<Batch> change, BagResults results) {
        unnester.push(LargeBags.BATCH_ROWS, rows -> results.add(change.apply(rows)));
        return results.build();
    }

    /** Keeps only the listed rows of compact bags. The list must ascend. */
    private static BagVector keep(BagVector bags, int[] kept, int count) {
        if (count == bags.rows().size()) {
            return bags.withNulls(null);
        }
        int[] lengths = new int[bags.size()];
        countMembers(bags.parents(), kept, count, lengths);
        return BagVector.consecutive(bags.size(), bags.rows().select(kept, count), lengths, null);
    }

    private static void countMembers(int[] parents, int[] kept, int count, int[] lengths) {
        for (int i = 0; i < count; i++) {
            lengths[parents[kept[i]]]++;
        }
    }
}

package trotter.engine.bag;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Tuples;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** Multiplies the rows of a batch by the items of some of its columns, as the plan's {@code Unnest} describes. */
final class Unnester {
    private final Batch input;
    private final List<Integer> columns;

    /** Each column's items, where a start of -1 with a length of 1 stands for one null. */
    private final BagVector[] items;

    /** Whether there is one column, whose items follow one another. */
    private final boolean consecutive;

    /** The input row of each of those items. It is empty if no other column has values. */
    private final int[] parentOfItem;

    private int row;

    /** For each column, the item of the current row that comes next. */
    private final int[] positions;

    Unnester(Batch input, List<Integer> columns, Set<Integer> padded) {
        this.input = input.withWidth(Math.max(input.columnCount(), Collections.max(columns) + 1));
        this.columns = columns;
        this.items = new BagVector[columns.size()];
        this.positions = new int[columns.size()];
        for (int i = 0; i < items.length; i++) {
            items[i] = items(input.column(columns.get(i)), padded.contains(columns.get(i)));
        }
        consecutive = items.length == 1 && items[0].isCompact();
        boolean others = false;
        for (int i = 0; i < input.columnCount(); i++) {
            others |= !columns.contains(i) && !(input.encoded(i) instanceof NullVector);
        }
        parentOfItem = consecutive && others ? items[0].parents() : new int[0];
    }

    /** How many rows each input row gives. */
    long[] counts() {
        long[] counts = new long[input.size()];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = (long) count(i);
        }
        return counts;
    }

    /** Hands over the resulting rows, and returns false as soon as {@code next} does. */
    boolean push(int batchRows, Predicate<Batch> next) {
        for (Batch more = next(batchRows); more != null; more = next(batchRows)) {
            if (!more.inPieces(next)) {
                return false;
            }
        }
        return true;
    }

    /** The next rows, up to a limit, or null at the end. */
    private @Nullable Batch next(int limit) {
        if (consecutive) {
            Batch all = items[0].rows();
            int from = positions[0];
            int count = Math.min(limit, all.size() - from);
            positions[0] += count;
            int[] parents =
                    parentOfItem.length == 0 ? parentOfItem : Arrays.copyOfRange(parentOfItem, from, from + count);
            return count == 0 ? null : rows(parents, Tuples.ofBagRows(all.slice(from, from + count), null));
        }
        int[] parents = new int[limit];
        int[][] picked = new int[items.length][limit];
        int count = items.length == 1 ? pickFromOne(parents, picked[0]) : pickCombinations(parents, picked);
        if (count == 0) {
            return null;
        }
        Vector[] tuples = new Vector[items.length];
        for (int i = 0; i < items.length; i++) {
            tuples[i] = Tuples.ofBagRows(
                    items[i].rows().gather(picked[i], count), Rows.gatherNulls(null, picked[i], count));
        }
        return rows(parents, tuples);
    }

    /** The listed rows of the input, with these tuples in place of the unnested columns. */
    private Batch rows(int[] parents, Vector... tuples) {
        int count = tuples[0].size();
        Batch repeated = input.select(parents, count);
        Vector[] output = new Vector[input.columnCount()];
        for (int i = 0; i < output.length; i++) {
            int place = columns.indexOf(i);
            output[i] = place < 0 ? repeated.encoded(i) : tuples[place];
        }
        return Batch.of(count, output);
    }

    private int pickFromOne(int[] parents, int[] picked) {
        int[] starts = items[0].starts();
        int[] lengths = items[0].lengths();
        int position = positions[0];
        int count = 0;
        while (row < input.size() && count < parents.length) {
            if (position < lengths[row]) {
                parents[count] = row;
                picked[count++] = starts[row] + position++;
            }
            if (position == lengths[row]) {
                row++;
                position = 0;
            }
        }
        positions[0] = position;
        return count;
    }

    private int pickCombinations(int[] parents, int[][] picked) {
        int count = 0;
        while (row < input.size() && count < parents.length) {
            if (count(row) == 0) {
                row++;
                continue;
            }
            for (int i = 0; i < items.length; i++) {
                picked[i][count] = items[i].starts()[row] + positions[i];
            }
            parents[count++] = row;
            int column = items.length - 1;
            while (column >= 0 && ++positions[column] == items[column].lengths()[row]) {
                positions[column--] = 0;
            }
            if (column < 0) {
                row++;
            }
        }
        return count;
    }

    private double count(int inputRow) {
        double count = 1;
        for (BagVector column : items) {
            count *= column.lengths()[inputRow];
        }
        return count;
    }

    private static BagVector items(Vector column, boolean padded) {
        BagVector bags = asBags(column);
        if (bags.nulls() == null && !padded) {
            return bags;
        }
        int[] starts = new int[bags.size()];
        int[] lengths = new int[bags.size()];
        for (int i = 0; i < starts.length; i++) {
            boolean absent = bags.isNull(i) || (padded && bags.lengths()[i] == 0);
            starts[i] = absent ? -1 : bags.starts()[i];
            lengths[i] = absent ? 1 : bags.lengths()[i];
        }
        return new BagVector(starts.length, bags.rows(), starts, lengths, null);
    }

    private static BagVector asBags(Vector column) {
        Vector vector = VectorBuilder.unboxed(column);
        if (vector instanceof BagVector bags) {
            return bags;
        }
        if (vector instanceof MapVector maps) {
            return maps.entries();
        }
        int size = vector.size();
        int[] lengths = new int[size];
        boolean[] nulls = new boolean[size];
        for (int i = 0; i < size; i++) {
            nulls[i] = vector.isNull(i);
            lengths[i] = nulls[i] ? 0 : 1;
        }
        if (!(vector instanceof ObjectVector)) {
            Batch rows = vector instanceof TupleVector tuples ? tuples.fields() : Batch.of(size, vector);
            return new BagVector(size, rows, Rows.range(0, size), lengths, nulls);
        }
        BatchBuilder rows = new BatchBuilder();
        for (int i = 0; i < size; i++) {
            int before = rows.size();
            Object value = vector.get(i);
            if (value instanceof Bag bag) {
                bag.forEach(rows::add);
            } else if (value instanceof Map<?, ?> map) {
                map.forEach((key, item) -> rows.add(Tuple.of(key, item)));
            } else if (value != null) {
                rows.add(value instanceof Tuple tuple ? tuple : Tuple.of(value));
            }
            lengths[i] = rows.size() - before;
        }
        return BagVector.consecutive(size, rows.build(), lengths, nulls);
    }
}

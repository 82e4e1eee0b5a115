package trotter.engine.bag;

import trotter.engine.key.KeyTable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/** Finds the rows of bags that equal no earlier row of their bag, for a nested DISTINCT. */
final class FirstOccurrences {
    /** In bags up to this long, comparing a whole number with each before it beats hashing it. */
    private static final int FEW_ROWS = 12;

    private FirstOccurrences() {}

    /** Lists those rows of compact bags in order, and returns how many there are. */
    static int find(BagVector bags, int[] firsts) {
        Batch rows = bags.rows();
        int size = rows.size();
        int[] parents = bags.parents();
        int longest = Rows.max(bags.lengths(), bags.size());
        if (longest <= FEW_ROWS
                && rows.columnCount() == 1
                && rows.widths() == null
                && rows.column(0) instanceof NumberVector numbers
                && numbers.nulls() == null
                && !numbers.isFloating()) {
            int[] repeats = new int[size];
            for (int distance = 1; distance < longest; distance++) {
                markRepeats(numbers.values(), parents, distance, repeats);
            }
            return listUnmarked(repeats, firsts);
        }
        Vector bagNumbers = new NumberVector(Kind.INT, size, widened(parents), null);
        return listNew(new KeyTable(size).add(Batch.of(size, bagNumbers).beside(rows)), size, firsts);
    }

    private static void markRepeats(long[] values, int[] parents, int distance, int[] repeats) {
        for (int row = distance; row < repeats.length; row++) {
            if (values[row] == values[row - distance] && parents[row] == parents[row - distance]) {
                repeats[row] = 1;
            }
        }
    }

    private static int listUnmarked(int[] marks, int[] rows) {
        int count = 0;
        for (int row = 0; row < marks.length; row++) {
            rows[count] = row;
            count += 1 - marks[row];
        }
        return count;
    }

    private static long[] widened(int[] values) {
        long[] wide = new long[values.length];
        for (int row = 0; row < wide.length; row++) {
            wide[row] = values[row];
        }
        return wide;
    }

    /** Keys are numbered in order of arrival, so a row is new if it has the next number. */
    private static int listNew(int[] numbers, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count = Math.max(count, numbers[row] + 1);
        }
        return count;
    }
}

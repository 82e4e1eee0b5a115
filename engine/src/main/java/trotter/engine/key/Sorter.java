package trotter.engine.key;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/**
 * Finds the stable order of a batch's rows. It sorts on one word of the first key, and looks at the next word or the
 * next key only among rows that tie. No row moves.
 */
public final class Sorter {
    private final List<SortColumn> columns = new ArrayList<>();
    private final RadixSort radix;

    private Sorter(Batch keys, List<Direction> directions) {
        for (int i = 0; i < directions.size(); i++) {
            addColumn(keys.column(i), directions.get(i));
        }
        radix = new RadixSort(Rows.range(0, keys.size()));
    }

    public static int[] order(Batch keys, List<Direction> directions) {
        Sorter sorter = new Sorter(keys, directions);
        sorter.sort(0, keys.size(), 0);
        return sorter.radix.rows;
    }

    /** Sorts the rows of each compact bag apart from the others. */
    public static int[] orderWithin(BagVector bags, Batch keys, List<Direction> directions) {
        Sorter sorter = new Sorter(keys, directions);
        for (int i = 0; i < bags.size(); i++) {
            sorter.sort(bags.starts()[i], bags.starts()[i] + bags.lengths()[i], 0);
        }
        return sorter.radix.rows;
    }

    /** The order in which Apache Pig emits these keys. */
    public static int[] serialisedOrder(Batch keys) {
        return order(Batch.of(keys.size(), new TupleVector(keys, null)), List.of(Direction.SERIALISED));
    }

    /**
     * Adds a key as plain columns of numbers and text. Nulls, tuple widths and mixed kinds each become a column of
     * numbers.
     */
    private void addColumn(Vector key, Direction direction) {
        Vector vector = VectorBuilder.unboxed(SortWords.instants(key));
        int size = vector.size();
        boolean serialised = direction == Direction.SERIALISED;
        if (vector instanceof NullVector) {
            return;
        }
        if (hasNull(vector)) {
            addNumbers(size, row -> vector.isNull(row) == serialised ? 1 : 0, direction);
        }
        if (vector instanceof TupleVector tuples) {
            Batch fields = tuples.fields();
            if (fields.widths() != null) {
                addNumbers(size, row -> tuples.isNull(row) ? 0 : fields.width(row), direction);
            }
            for (Vector field : fields.columns()) {
                addColumn(field, direction);
            }
        } else if (vector instanceof BytesVector text) {
            if (serialised) {
                addNumbers(size, row -> text.lengths()[row], direction);
            }
            columns.add(new SortColumn(text, direction));
        } else if (vector instanceof NumberVector) {
            columns.add(new SortColumn(vector, direction));
        } else if (vector instanceof FixedPointVector decimals) {
            columns.add(new SortColumn(decimals.counts(), serialised ? Direction.ASCENDING : direction));
        } else if (!addEachKind(vector, direction)) {
            int[] ranks = ranks(vector);
            addNumbers(size, row -> ranks[row], direction);
        }
    }

    private static boolean hasNull(Vector vector) {
        boolean flagless = (vector instanceof NumberVector numbers && numbers.nulls() == null)
                || (vector instanceof BytesVector text && text.nulls() == null);
        return !flagless && IntStream.range(0, vector.size()).anyMatch(vector::isNull);
    }

    /** Orders a mix of kinds by kind, and each kind as if it were alone. Returns false if there is no mix. */
    private boolean addEachKind(Vector vector, Direction direction) {
        int size = vector.size();
        List<Kind> kinds = IntStream.range(0, size)
                .mapToObj(row -> Values.kindOf(vector.get(row)))
                .toList();
        Set<Kind> present = EnumSet.noneOf(Kind.class);
        kinds.stream().filter(kind -> kind != Kind.NULL).forEach(present::add);
        if (present.size() > 1) {
            addNumbers(size, row -> kinds.get(row).ordinal(), direction);
            for (Kind kind : present) {
                addColumn(
                        vector.gather(
                                IntStream.range(0, size)
                                        .map(row -> kinds.get(row) == kind ? row : -1)
                                        .toArray(),
                                size),
                        direction);
            }
        }
        return present.size() > 1;
    }

    private void addNumbers(int size, IntUnaryOperator numberOfRow, Direction direction) {
        long[] values = new long[size];
        for (int i = 0; i < size; i++) {
            values[i] = numberOfRow.applyAsInt(i);
        }
        columns.add(new SortColumn(new NumberVector(Kind.INT, size, values, null), direction));
    }

    /** The dense rank of each boxed value. */
    private static int[] ranks(Vector vector) {
        @Nullable Object[] values = new Object[vector.size()];
        Integer[] rows = new Integer[values.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = vector.get(i);
            rows[i] = i;
        }
        Arrays.sort(rows, (left, right) -> Values.compare(values[left], values[right]));
        int[] ranks = new int[values.length];
        for (int i = 1; i < rows.length; i++) {
            ranks[rows[i]] = ranks[rows[i - 1]] + (Values.compare(values[rows[i - 1]], values[rows[i]]) == 0 ? 0 : 1);
        }
        return ranks;
    }

    private void sort(int from, int to, int column) {
        sort(from, to, column, 0);
    }

    /** Sorts rows that tie on all earlier columns and on the first {@code firstSkipped} bytes of this one. */
    private void sort(int from, int to, int firstColumn, int firstSkipped) {
        long[] words = radix.words;
        int skipped = firstSkipped;
        // Loop, and do not recurse, while all rows tie, so that long equal text cannot overflow the stack.
        for (int index = firstColumn; index < columns.size() && to - from > 1; ) {
            SortColumn column = columns.get(index);
            column.fill(radix, from, to, skipped);
            radix.sort(from, to);
            if (words[from] != words[to - 1]) {
                sortTies(from, to, index, skipped);
                return;
            }
            if (column.goesOn(words[from])) {
                skipped += SortWords.TEXT_BYTES;
            } else {
                index++;
                skipped = 0;
            }
        }
    }

    private void sortTies(int from, int to, int index, int skipped) {
        long[] words = radix.words;
        SortColumn column = columns.get(index);
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            if (end - start > 1) {
                boolean goesOn = column.goesOn(words[start]);
                sort(start, end, goesOn ? index : index + 1, goesOn ? skipped + SortWords.TEXT_BYTES : 0);
            }
        }
    }

    private record SortColumn(Vector vector, Direction direction) {
        void fill(RadixSort radix, int from, int to, int skipped) {
            long[] words = radix.words;
            int[] rows = radix.rows;
            long flip = flip();
            if (vector instanceof BytesVector text) {
                for (int i = from; i < to; i++) {
                    words[i] = SortWords.ofText(text, rows[i], skipped) ^ flip;
                }
                return;
            }
            NumberVector numbers = (NumberVector) vector;
            boolean bits = direction == Direction.SERIALISED;
            for (int i = from; i < to; i++) {
                int row = rows[i];
                words[i] = numbers.isNull(row)
                        ? 0
                        : bits ? numbers.values()[row] : SortWords.ofNumber(numbers, row) ^ flip;
            }
        }

        boolean goesOn(long word) {
            return vector instanceof BytesVector && SortWords.textGoesOn(word ^ flip());
        }

        private long flip() {
            return direction == Direction.DESCENDING ? -1 : 0;
        }
    }
}

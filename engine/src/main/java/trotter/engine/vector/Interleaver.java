package trotter.engine.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import trotter.language.type.Kind;

/** Puts a column together from pieces that each fill some of its rows. The other rows are null. It is used once. */
public final class Interleaver {
    private final int size;
    private final List<Piece> pieces = new ArrayList<>();

    public Interleaver(int size) {
        this.size = size;
    }
    /** For each row, its first value that is not null. */
    public static Vector firstPresent(Batch columns) {
        Interleaver result = new Interleaver(columns.size());
        int[] open = Rows.range(0, columns.size());
        int count = open.length;
        for (int i = 0; i < columns.columnCount() && count > 0; i++) {
            Vector values = columns.column(i);
            int[] filled = new int[count];
            int found = 0;
            for (int at = 0; at < count; at++) {
                int row = open[at];
                if (values.isNull(row)) {
                    open[at - found] = row;
                } else {
                    filled[found++] = row;
                }
            }
            result.place(values.gather(filled, found), filled);
            count -= found;
        }
        return result.build();
    }

    /** Row {@code i} of the values becomes row {@code to[i]}. The list ascends, and is kept until the build. */
    public void place(Vector values, int[] to) {
        if (values.size() > 0 && !(values instanceof NullVector)) {
            pieces.add(new Piece(values, to, values.size()));
        }
    }

    public Vector build() {
        if (pieces.isEmpty()) {
            return new NullVector(size);
        }
        Piece first = pieces.get(0);
        if (first.count == size) {
            return first.values;
        }
        return first.values instanceof NumberVector numbers && allAre(numbers.kind())
                ? numbers(numbers.kind())
                : anything();
    }

    private boolean allAre(Kind kind) {
        for (Piece piece : pieces) {
            if (!(piece.values instanceof NumberVector numbers && numbers.kind() == kind)) {
                return false;
            }
        }
        return true;
    }

    private Vector numbers(Kind kind) {
        long[] values = new long[size];
        int filled = 0;
        boolean anyNull = false;
        for (Piece piece : pieces) {
            NumberVector numbers = (NumberVector) piece.values;
            copy(numbers.values(), values, piece.to, piece.count);
            filled += piece.count;
            anyNull |= numbers.nulls() != null;
        }
        return new NumberVector(kind, size, values, anyNull || filled < size ? nulls() : null);
    }

    private static void copy(long[] source, long[] target, int[] to, int count) {
        for (int i = 0; i < count; i++) {
            target[to[i]] = source[i];
        }
    }

    private boolean[] nulls() {
        boolean[] nulls = new boolean[size];
        Arrays.fill(nulls, true);
        for (Piece piece : pieces) {
            boolean[] source = ((NumberVector) piece.values).nulls();
            for (int i = 0; i < piece.count; i++) {
                nulls[piece.to[i]] = source != null && source[i];
            }
        }
        return nulls;
    }

    private Vector anything() {
        int[] places = new int[size];
        Arrays.fill(places, -1);
        VectorBuilder all = new VectorBuilder(size);
        for (Piece piece : pieces) {
            int offset = all.size();
            for (int i = 0; i < piece.count; i++) {
                places[piece.to[i]] = offset + i;
            }
            all.append(piece.values);
        }
        return all.build().gather(places, size);
    }

    private record Piece(Vector values, int[] to, int count) {}
}

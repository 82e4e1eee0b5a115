package trotter.engine.builtin.call;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.value.Tuple;

/** Collects the several texts that each row gives, as the fields of a tuple or the rows of a bag. */
public final class Pieces {
    private static final int USUAL_PER_ROW = 8;
    /** One very wide row would otherwise give every row of its batch that many columns. */
    private static final int MOST_PADDING = 1 << 20;

    private final SliceColumn pieces;
    private final int[] starts;
    private final int[] counts;
    private boolean @Nullable [] nulls;
    private int size;
    private int rowStart;

    public Pieces(int rows, byte @Nullable [] shared) {
        pieces = new SliceColumn(Kind.CHARARRAY, rows * USUAL_PER_ROW, shared);
        starts = new int[rows];
        counts = new int[rows];
    }

    public void add(byte[] data, int from, int to) {
        pieces.add(data, from, to);
    }

    public void add(@Nullable Slice text) {
        pieces.add(text);
    }

    /** How many pieces the current row has. */
    public int count() {
        return pieces.size() - rowStart;
    }

    /** Ends a row, which is null unless present. */
    public void endRow(boolean present) {
        if (!present) {
            nulls = nulls == null ? new boolean[starts.length] : nulls;
            nulls[size] = true;
        }
        starts[size] = rowStart;
        counts[size++] = present ? count() : 0;
        rowStart = pieces.size();
    }

    public Vector build(Kind kind) {
        BytesVector all = pieces.build();
        return kind == Kind.BAG ? new BagVector(size, Batch.of(all.size(), all), starts, counts, nulls) : tuples(all);
    }

    private Vector tuples(BytesVector all) {
        int widest = 0;
        boolean even = true;
        for (int row = 0; row < size; row++) {
            widest = Math.max(widest, counts[row]);
            even &= counts[row] == counts[0];
        }
        if ((long) widest * size > MOST_PADDING + 2L * all.size()) {
            return boxedTuples(all);
        }
        Vector[] fields = new Vector[widest];
        int[] picked = new int[size];
        for (int field = 0; field < widest; field++) {
            for (int row = 0; row < size; row++) {
                picked[row] = field < counts[row] ? starts[row] + field : -1;
            }
            fields[field] = all.gather(picked, size);
        }
        return new TupleVector(new Batch(size, fields, even ? null : counts), nulls);
    }

    private Vector boxedTuples(BytesVector all) {
        @Nullable Object[] tuples = new Object[size];
        for (int row = 0; row < size; row++) {
            @Nullable Object[] fields = new Object[counts[row]];
            for (int field = 0; field < fields.length; field++) {
                fields[field] = all.get(starts[row] + field);
            }
            tuples[row] = (nulls != null && nulls[row]) ? null : new Tuple(fields);
        }
        return new ObjectVector(size, tuples);
    }
}

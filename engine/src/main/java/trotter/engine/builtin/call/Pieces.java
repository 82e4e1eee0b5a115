package trotter.engine.builtin.call;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Tuples;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * Collects the results of a function that gives several texts for each row, as the fields of a tuple or the rows of a
 * bag.
 */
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
        return kind == Kind.BAG
                ? new BagVector(size, Batch.of(all.size(), all), starts, counts, nulls)
                : Tuples.ofRuns(all, size, starts, counts, nulls, MOST_PADDING + 2L * all.size());
    }
}

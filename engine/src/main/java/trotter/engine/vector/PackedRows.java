package trotter.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;

/**
 * Narrow rows of numbers and short text, each in one stretch of bytes. Picking a row from a large batch costs a cache
 * miss for every array of every column; here it costs one.
 *
 * <p>A field is a byte that is -1 for null and otherwise the length of its text, and then room for its longest value.
 */
public final class PackedRows {
    private static final int MOST_ROW_BYTES = 96;

    /** The kind of each column; NULL for one that has no values and takes no room. */
    private final Kind[] kinds;

    private final int[] offsets;
    private final int stride;
    private final byte[] data;

    private PackedRows(Batch rows, Kind[] kinds, int[] offsets, int stride) {
        this.kinds = kinds;
        this.offsets = offsets;
        this.stride = stride;
        this.data = new byte[rows.size() * stride];
        for (int i = 0; i < kinds.length; i++) {
            if (rows.column(i) instanceof NumberVector numbers) {
                pack(numbers, offsets[i]);
            } else if (rows.column(i) instanceof BytesVector text) {
                pack(text, offsets[i]);
            }
        }
    }

    /** Null unless the rows are narrow and flat. */
    public static @Nullable PackedRows of(Batch rows) {
        Kind[] kinds = new Kind[rows.columnCount()];
        int[] offsets = new int[kinds.length];
        long used = 0;
        for (int i = 0; i < kinds.length && used <= MOST_ROW_BYTES; i++) {
            offsets[i] = (int) used;
            if (rows.column(i) instanceof NumberVector numbers) {
                kinds[i] = numbers.kind();
                used += 1 + Long.BYTES;
            } else if (rows.column(i) instanceof BytesVector text) {
                kinds[i] = text.kind();
                used += 1L + Arrays.stream(text.lengths(), 0, text.size()).max().orElse(0);
            } else if (rows.column(i) instanceof NullVector) {
                kinds[i] = Kind.NULL;
            } else {
                return null;
            }
        }
        long stride = (used + Long.BYTES - 1) & -Long.BYTES;
        return rows.widths() == null && stride <= MOST_ROW_BYTES && stride * rows.size() < 1 << 30
                ? new PackedRows(rows, kinds, offsets, (int) stride)
                : null;
    }

    public long bytes() {
        return data.length;
    }

    /** The first {@code count} of the listed rows, none of which is negative. */
    public Batch gather(int[] rows, int count) {
        byte[] picked = new byte[count * stride + Words.SLACK];
        for (int from = 0; from < count; from += Rows.STRIP) {
            for (int word = 0; word < stride; word += Long.BYTES) {
                copyWords(rows, from, Math.min(count, from + Rows.STRIP), word, picked);
            }
        }
        Vector[] columns = new Vector[kinds.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = kinds[i] == Kind.NULL ? new NullVector(count) : unpack(picked, count, kinds[i], offsets[i]);
        }
        return Batch.of(count, columns);
    }

    private void copyWords(int[] rows, int from, int to, int offset, byte[] picked) {
        for (int i = from; i < to; i++) {
            Words.write(picked, i * stride + offset, Words.read(data, rows[i] * stride + offset));
        }
    }

    private Vector unpack(byte[] picked, int count, Kind kind, int offset) {
        boolean[] nulls = new boolean[count];
        int[] starts = new int[count];
        int[] lengths = new int[count];
        int signs = 0;
        for (int i = 0; i < count; i++) {
            int head = picked[i * stride + offset];
            signs |= head;
            nulls[i] = head < 0;
            starts[i] = i * stride + offset + 1;
            lengths[i] = Math.max(0, head);
        }
        if (!NumberVector.holds(kind)) {
            return new BytesVector(kind, count, picked, starts, lengths, signs < 0 ? nulls : null);
        }
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = Words.read(picked, starts[i]);
        }
        return new NumberVector(kind, count, values, signs < 0 ? nulls : null);
    }

    private void pack(NumberVector numbers, int offset) {
        for (int row = 0; row < numbers.size(); row++) {
            data[row * stride + offset] = (byte) (numbers.isNull(row) ? -1 : 0);
            Words.write(data, row * stride + offset + 1, numbers.values()[row]);
        }
    }

    private void pack(BytesVector text, int offset) {
        for (int row = 0; row < text.size(); row++) {
            data[row * stride + offset] = (byte) (text.isNull(row) ? -1 : text.lengths()[row]);
            System.arraycopy(text.data(), text.starts()[row], data, row * stride + offset + 1, text.lengths()[row]);
        }
    }
}

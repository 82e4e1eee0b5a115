package trotter.engine.vector;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;

/** Builds a {@link BytesVector} whose values lie one after another in an array of its own. */
public final class BytesBuilder extends ColumnBuilder {
    private final Kind kind;
    private byte[] data = new byte[0];
    private int used;
    private int[] starts;
    private int[] lengths;

    public BytesBuilder(Kind kind, int expectedRows) {
        this.kind = kind;
        this.starts = new int[expectedRows];
        this.lengths = new int[expectedRows];
    }

    public void add(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        add(encoded, 0, encoded.length);
    }

    public void add(byte[] source, int from, int length) {
        reserve(1, length);
        Words.append(source, from, length, data, used);
        starts[size] = used;
        lengths[size++] = length;
        used += length;
    }

    @Override
    public void addNull() {
        markNull(size);
        add(data, 0, 0);
    }

    @Override
    public BytesVector build() {
        return new BytesVector(kind, size, data, starts, lengths, nulls());
    }

    @Override
    Kind kind() {
        return kind;
    }

    @Override
    void addBoxed(Object value) {
        if (value instanceof Bytes bytes) {
            add(bytes.array(), 0, bytes.array().length);
        } else {
            add((String) value);
        }
    }

    @Override
    void append(Vector vector, int[] rows, int from, int to) {
        BytesVector source = (BytesVector) vector;
        byte[] sourceData = source.data();
        int[] sourceStarts = source.starts();
        int[] sourceLengths = source.lengths();
        markNulls(source.nulls(), rows, from, to);
        if (to - from > starts.length - size || data.length == 0) {
            long total = 0;
            for (int i = from; i < to; i++) {
                total += sourceLengths[rows[i]];
            }
            reserve(to - from, total);
        }
        for (int i = from; i < to; i++) {
            int length = sourceLengths[rows[i]];
            if (length > data.length - used) {
                reserve(0, length);
            }
            Words.append(sourceData, sourceStarts[rows[i]], length, data, used);
            starts[size] = used;
            lengths[size++] = length;
            used += length;
        }
    }

    @Override
    long bytes() {
        return data.length + 2L * Integer.BYTES * starts.length;
    }

    private void reserve(int moreRows, long moreBytes) {
        if (moreRows > starts.length - size) {
            starts = Arrays.copyOf(starts, grown(starts.length, (long) size + moreRows));
            lengths = Arrays.copyOf(lengths, starts.length);
        }
        if (moreBytes > data.length - used) {
            // The first values tell roughly how long the expected ones will be, unless they are huge.
            long guess = used > 0 ? 0 : Math.min(1 << 22, moreBytes * starts.length / Math.max(1, moreRows) * 5 / 4);
            data = Arrays.copyOf(data, grown(data.length, Math.max(guess, used + moreBytes + Words.SLACK)));
        }
    }
}

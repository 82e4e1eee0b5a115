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
        int count = to - from;
        markNulls(source.nulls(), rows, from, to);
        int[] picked = new int[count];
        for (int i = 0; i < count; i++) {
            picked[i] = source.lengths()[rows[from + i]];
        }
        int start = addLengths(picked, count);
        Words.append(source.data(), source.starts(), source.lengths(), rows, from, to, data, start);
    }

    @Override
    void append(Vector vector) {
        BytesVector source = (BytesVector) vector;
        int count = source.size();
        markNulls(source.nulls(), count);
        int start = addLengths(source.lengths(), count);
        if (used > start && Rows.areConsecutive(source.starts(), source.lengths(), count)) {
            System.arraycopy(source.data(), source.starts()[0], data, start, used - start);
        } else {
            Words.append(source.data(), source.starts(), source.lengths(), Rows.range(0, count), 0, count, data, start);
        }
    }

    @Override
    boolean clear() {
        super.clear();
        used = 0;
        return true;
    }

    /** Adds rows of these lengths, and returns where their bytes are to go. */
    private int addLengths(int[] more, int count) {
        reserve(count, Rows.sum(more, count));
        int start = used;
        System.arraycopy(more, 0, lengths, size, count);
        used = Rows.starts(more, count, used, starts, size);
        size += count;
        return start;
    }

    @Override
    public long bytes() {
        return data.length + 2L * Integer.BYTES * starts.length;
    }

    private void reserve(int moreRows, long moreBytes) {
        if (moreRows > starts.length - size) {
            starts = Arrays.copyOf(starts, grown(starts.length, (long) size + moreRows));
            lengths = Arrays.copyOf(lengths, starts.length);
        }
        if (moreBytes > data.length - used) {
            // The first values tell roughly how long the expected ones will be. They may mislead, in each of thousands
            // of columns, so long ones count for little.
            long guess = used > 0
                    ? 0
                    : Math.min(1 << 22, starts.length * Math.min(16, moreBytes * 5 / 4 / Math.max(1, moreRows) + 1));
            data = Arrays.copyOf(data, grown(data.length, Math.max(guess, used + moreBytes + Words.SLACK)));
        }
    }
}

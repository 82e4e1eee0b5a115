package trotter.engine.vector;

import java.util.Arrays;
import trotter.language.type.Kind;

/** Builds a {@link NumberVector}. */
public final class NumberBuilder extends ColumnBuilder {
    private final Kind kind;
    private long[] values;

    public NumberBuilder(Kind kind, int expectedRows) {
        this.kind = kind;
        this.values = new long[expectedRows];
    }

    /** Adds a boolean as 0 or 1, an int or a long. */
    public void addLong(long value) {
        reserve(1);
        values[size++] = value;
    }

    /** Adds a float or a double. */
    public void addDouble(double value) {
        addLong(Double.doubleToRawLongBits(value));
    }

    @Override
    public void addNull() {
        markNull(size);
        addLong(0);
    }

    @Override
    public NumberVector build() {
        return new NumberVector(kind, size, values, nulls());
    }

    @Override
    Kind kind() {
        return kind;
    }

    @Override
    void addBoxed(Object value) {
        addLong(NumberVector.unbox(value));
    }

    @Override
    void append(Vector vector, int[] rows, int from, int to) {
        NumberVector numbers = (NumberVector) vector;
        markNulls(numbers.nulls(), rows, from, to);
        reserve(to - from);
        long[] source = numbers.values();
        long[] target = values;
        int offset = size - from;
        for (int i = from; i < to; i++) {
            target[offset + i] = source[rows[i]];
        }
        size += to - from;
    }

    @Override
    void append(Vector vector) {
        NumberVector numbers = (NumberVector) vector;
        markNulls(numbers.nulls(), numbers.size());
        reserve(numbers.size());
        System.arraycopy(numbers.values(), 0, values, size, numbers.size());
        size += numbers.size();
    }

    @Override
    boolean clear() {
        super.clear();
        return true;
    }

    @Override
    long bytes() {
        return (long) values.length * Long.BYTES;
    }

    private void reserve(int more) {
        if (more > values.length - size) {
            values = Arrays.copyOf(values, grown(values.length, (long) size + more));
        }
    }
}

package trotter.engine.builtin.call;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.language.type.Kind;

/** Collects text results. While they are all slices of one argument's bytes, nothing is copied. */
public final class SliceColumn {
    private final Kind kind;
    private final byte @Nullable [] shared;
    private int[] starts;
    private int[] lengths;
    private boolean @Nullable [] nulls;
    private int size;
    private @Nullable BytesBuilder copies;

    /** @param shared an array that never changes, such as that of an argument */
    public SliceColumn(Kind kind, int expectedRows, byte @Nullable [] shared) {
        this.kind = kind;
        this.shared = shared;
        starts = new int[expectedRows];
        lengths = new int[expectedRows];
    }

    public void add(@Nullable Slice text) {
        if (text != null) {
            add(text.data(), text.start(), text.end());
        } else if (copies != null) {
            copies.addNull();
        } else {
            point(0, 0);
            nulls = nulls == null ? new boolean[starts.length] : nulls;
            nulls[size - 1] = true;
        }
    }

    public void add(byte[] data, int from, int to) {
        if (data == shared && copies == null) {
            point(from, to);
            return;
        }
        if (copies == null) {
            copies = copy();
        }
        copies.add(data, from, to - from);
    }

    public int size() {
        return copies == null ? size : copies.size();
    }

    /** About how much heap its copies take. */
    public long bytes() {
        return copies == null ? 0 : copies.bytes();
    }

    public BytesVector build() {
        return copies != null
                ? copies.build()
                : new BytesVector(kind, size, shared == null ? new byte[0] : shared, starts, lengths, nulls);
    }

    private void point(int from, int to) {
        if (size == starts.length) {
            grow();
        }
        starts[size] = from;
        lengths[size++] = to - from;
    }

    private void grow() {
        starts = Arrays.copyOf(starts, 2 * size + 16);
        lengths = Arrays.copyOf(lengths, starts.length);
        nulls = nulls == null ? null : Arrays.copyOf(nulls, starts.length);
    }

    private BytesBuilder copy() {
        BytesVector earlier = build();
        BytesBuilder builder = new BytesBuilder(kind, starts.length);
        for (int row = 0; row < size; row++) {
            if (earlier.isNull(row)) {
                builder.addNull();
            } else {
                builder.add(earlier.data(), starts[row], lengths[row]);
            }
        }
        return builder;
    }
}

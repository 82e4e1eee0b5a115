package trotter.engine.vector;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;

/**
 * Chararrays, as valid UTF-8, or bytearrays. Values lie anywhere in {@code data}, which is often a piece of the input
 * file, so that scanning, filtering and cutting text copy nothing.
 *
 * @param lengths zero where the row is null
 * @param nulls absent if no row is null
 */
public record BytesVector(Kind kind, int size, byte[] data, int[] starts, int[] lengths, boolean @Nullable [] nulls)
        implements Vector {
    /** The row decoded as UTF-8. */
    public String stringAt(int row) {
        return new String(data, starts[row], lengths[row], StandardCharsets.UTF_8);
    }

    /** The same bytes as another kind. They must be valid UTF-8 to become chararrays. */
    public BytesVector as(Kind other) {
        return other == kind ? this : new BytesVector(other, size, data, starts, lengths, nulls);
    }

    @Override
    public boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        return kind == Kind.CHARARRAY
                ? stringAt(row)
                : new Bytes(Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]));
    }

    @Override
    public BytesVector gather(int[] rows, int count) {
        return new BytesVector(
                kind,
                count,
                data,
                Rows.gather(starts, rows, count),
                Rows.gather(lengths, rows, count),
                Rows.gatherNulls(nulls, rows, count));
    }

    @Override
    public BytesVector slice(int from, int to) {
        return new BytesVector(
                kind,
                to - from,
                data,
                Arrays.copyOfRange(starts, from, to),
                Arrays.copyOfRange(lengths, from, to),
                Rows.sliceNulls(nulls, from, to));
    }

    @Override
    public BytesVector select(int[] rows, int count) {
        return new BytesVector(
                kind,
                count,
                data,
                Rows.select(starts, rows, count),
                Rows.select(lengths, rows, count),
                nulls == null ? null : Rows.gatherNulls(nulls, rows, count));
    }

    @Override
    public long bytes() {
        return 2L * Integer.BYTES * size + Rows.sum(lengths, size);
    }
}

package trotter.engine.vector;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Boxed values of any mix of kinds, and those that no other vector holds, such as bigintegers. */
public record ObjectVector(int size, @Nullable Object[] values) implements Vector {
    private static final int BOX_BYTES = 48;

    /** About how much heap a boxed value takes. */
    public static long bytesOf(@Nullable Object value) {
        long bytes = value == null ? Long.BYTES : BOX_BYTES;
        if (value instanceof Number) {
            return bytes;
        } else if (value instanceof String text) {
            bytes += text.length();
        } else if (value instanceof Bytes raw) {
            bytes += raw.array().length;
        } else if (value instanceof Tuple tuple) {
            for (Object field : tuple.fields()) {
                bytes += bytesOf(field);
            }
        } else if (value instanceof Bag.Listed bag) {
            for (Tuple row : bag) {
                bytes += bytesOf(row);
            }
        } else if (Values.kindOf(value) == Kind.MAP && value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                bytes += bytesOf(entry.getKey()) + bytesOf(entry.getValue());
            }
        }
        return bytes;
    }

    @Override
    public boolean isNull(int row) {
        return values[row] == null;
    }

    @Override
    public @Nullable Object get(int row) {
        return values[row];
    }

    @Override
    public ObjectVector gather(int[] rows, int count) {
        @Nullable Object[] gathered = new Object[count];
        for (int i = 0; i < count; i++) {
            gathered[i] = rows[i] < 0 ? null : values[rows[i]];
        }
        return new ObjectVector(count, gathered);
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (int i = 0; i < size; i++) {
            bytes += bytesOf(values[i]);
        }
        return bytes;
    }
}

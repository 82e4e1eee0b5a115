package trotter.formats.binary;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;
import trotter.language.value.Timestamp;

/**
 * Writes values in BinStorage's encoding, for its files and for the API's streams.
 *
 * @param <E> what writing can throw
 */
public abstract class BinaryEncoder<E extends Exception> {
    private static final int SHORT_TEXT_BYTES = 65535;

    /** Writes the last bytes of a number, the highest first. */
    protected abstract void put(long value, int size) throws E;

    protected abstract void put(byte[] data, int start, int length) throws E;

    /** Writes a value whose class differs between the engine and the API, such as a tuple. */
    protected abstract void other(Object value) throws E;

    public final void value(@Nullable Object value) throws E {
        if (value == null) {
            put(Kind.NULL.code(), 1);
        } else if (value instanceof String || value instanceof BigDecimal) {
            bytes(
                    value instanceof String ? Kind.CHARARRAY : Kind.BIGDECIMAL,
                    value.toString().getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof Integer number) {
            fixed(Kind.INT, number, Integer.BYTES);
        } else if (value instanceof Long number) {
            fixed(Kind.LONG, number, Long.BYTES);
        } else if (value instanceof Double number) {
            fixed(Kind.DOUBLE, Double.doubleToLongBits(number), Double.BYTES);
        } else if (value instanceof Float number) {
            fixed(Kind.FLOAT, Float.floatToIntBits(number), Float.BYTES);
        } else if (value instanceof Boolean truth) {
            fixed(Kind.BOOLEAN, truth ? 1 : 0, 1);
        } else if (value instanceof BigInteger number) {
            bytes(Kind.BIGINTEGER, number.toByteArray());
        } else if (value instanceof Timestamp time) {
            time(time);
        } else if (value instanceof DateTime time) {
            time(Timestamp.of(time));
        } else if (value instanceof Map<?, ?> map) {
            map(map);
        } else {
            other(value);
        }
    }

    /** The API has a second code, for maps whose keys are not text. */
    protected int codeOf(Map<?, ?> map) {
        return Kind.MAP.code();
    }

    private void time(Timestamp time) throws E {
        put(time.micros() == 0 ? Kind.DATETIME.code() : BinStorage.PRECISE_DATETIME, 1);
        put(time.millis(), Long.BYTES);
        put(time.zone().getOffset(time.millis()) / BinStorage.MILLISECONDS_IN_MINUTE, Short.BYTES);
        if (time.micros() != 0) {
            put(time.micros(), Short.BYTES);
        }
    }

    private void map(Map<?, ?> map) throws E {
        put(codeOf(map), 1);
        put(map.size(), Integer.BYTES);
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            value(entry.getKey());
            value(entry.getValue());
        }
    }

    /** Starts a tuple, whose fields must follow. */
    protected final void startTuple(int size) throws E {
        fixed(Kind.TUPLE, size, Integer.BYTES);
    }

    /** Writes a bag, apart from its code. */
    public final void rows(long size, Iterable<?> rows) throws E {
        put(size, Long.BYTES);
        for (Object row : rows) {
            value(row);
        }
    }

    protected final void bytes(Kind kind, byte[] data) throws E {
        bytes(kind, data, 0, data.length);
    }

    final void bytes(Kind kind, byte[] data, int start, int length) throws E {
        boolean shortText = kind == Kind.CHARARRAY && length < SHORT_TEXT_BYTES;
        put(kind == Kind.CHARARRAY && !shortText ? BinStorage.LONG_CHARARRAY : kind.code(), 1);
        put(length, shortText ? Short.BYTES : Integer.BYTES);
        put(data, start, length);
    }

    private void fixed(Kind kind, long value, int size) throws E {
        put(kind.code(), 1);
        put(value, size);
    }
}

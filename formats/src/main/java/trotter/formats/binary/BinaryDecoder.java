package trotter.formats.binary;

import java.io.IOException;
import java.io.StreamCorruptedException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.Utf8;
import trotter.language.type.Kind;
import trotter.language.value.Timestamp;

/**
 * Reads values in BinStorage's encoding, for its files and for the API's streams. It reads no byte past a value's end, and
 * bytes that are no value give a {@link StreamCorruptedException}.
 */
public abstract class BinaryDecoder {
    private static final int DEEPEST = 1000;
    private static final @Nullable Kind[] KINDS = new Kind[256];

    static {
        Arrays.setAll(KINDS, Kind::ofCode);
        KINDS[BinStorage.PRECISE_DATETIME] = Kind.DATETIME;
        KINDS[BinStorage.LONG_CHARARRAY] = Kind.CHARARRAY;
    }

    private int depth;

    static @Nullable Kind kindOf(byte code) {
        return KINDS[code & 0xFF];
    }

    /** A buffer over an array, with at least this many bytes ready. */
    protected abstract ByteBuffer take(int count) throws IOException;

    /** Reads a value whose class differs between the engine and the API, or refuses its code. */
    protected abstract Object other(int code) throws IOException;

    /** A datetime in the reader's class for it. */
    protected Object datetime(Timestamp time) {
        return time;
    }

    public final @Nullable Object value() throws IOException {
        return value(take(1).get());
    }

    /** Reads a value whose code has been read. */
    public final @Nullable Object value(byte code) throws IOException {
        if (code == BinStorage.LONG_CHARARRAY) {
            return text(length());
        } else if (++depth > DEEPEST) {
            throw new StreamCorruptedException("values are nested more than " + DEEPEST + " deep");
        }
        Kind kind = kindOf(code);
        Object value = kind == null
                ? other(code)
                : switch (kind) {
                    case NULL -> null;
                    case BOOLEAN -> take(1).get() != 0;
                    case INT -> take(Integer.BYTES).getInt();
                    case LONG -> take(Long.BYTES).getLong();
                    case FLOAT -> take(Float.BYTES).getFloat();
                    case DOUBLE -> take(Double.BYTES).getDouble();
                    case CHARARRAY -> text(take(Character.BYTES).getChar());
                    case DATETIME, BIGINTEGER, BIGDECIMAL -> checked(kind, code);
                    case BYTEARRAY, TUPLE, BAG, MAP -> other(code);
                };
        depth--;
        return value;
    }

    /** A tuple's fields. */
    protected final @Nullable Object[] fields() throws IOException {
        int size = length();
        @Nullable Object[] fields = new Object[Math.min(size, 64)];
        for (int i = 0; i < size; i++) {
            fields = i < fields.length ? fields : Arrays.copyOf(fields, (int) Math.min(size, 2L * i));
            fields[i] = value();
        }
        return fields;
    }

    /** Hands on a bag's rows. */
    public final <T> void rows(Class<T> tuple, Consumer<@Nullable T> rows) throws IOException {
        for (long left = notNegative(take(Long.BYTES).getLong()); left > 0; left--) {
            Object row = value();
            if (row != null && !tuple.isInstance(row)) {
                throw new StreamCorruptedException("a bag holds something other than a tuple");
            }
            rows.accept(tuple.cast(row));
        }
    }

    /** A map's entries, whose keys may be of any type. */
    protected final Map<@Nullable Object, @Nullable Object> entries() throws IOException {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = length(); left > 0; left--) {
            map.put(value(), value());
        }
        return map;
    }

    protected final byte[] bytes() throws IOException {
        int length = length();
        ByteBuffer source = take(length);
        byte[] bytes = new byte[length];
        source.get(bytes);
        return bytes;
    }

    protected static IOException unknown(int code) {
        return new StreamCorruptedException("no type has the code " + (code & 0xFF));
    }

    /** Reads a value of a kind for which not all bytes are valid. */
    private Object checked(Kind kind, byte code) throws IOException {
        try {
            return switch (kind) {
                case BIGINTEGER -> new BigInteger(bytes());
                case BIGDECIMAL -> new BigDecimal(text(length()));
                default -> datetime(time(code == BinStorage.PRECISE_DATETIME));
            };
        } catch (IllegalArgumentException | ArithmeticException invalid) {
            throw new StreamCorruptedException("a " + kind + " is not valid");
        }
    }

    private Timestamp time(boolean precise) throws IOException {
        long millis = take(Long.BYTES).getLong();
        int offset = take(Short.BYTES).getShort() * BinStorage.MILLISECONDS_IN_MINUTE;
        int micros = precise ? take(Character.BYTES).getChar() : 0;
        if (micros > 999) {
            throw new IllegalArgumentException("too many microseconds");
        }
        return new Timestamp(millis, micros, DateTimeZone.forOffsetMillis(offset));
    }

    private int length() throws IOException {
        return (int) notNegative(take(Integer.BYTES).getInt());
    }

    private static long notNegative(long length) throws IOException {
        if (length < 0) {
            throw new StreamCorruptedException("a length is negative");
        }
        return length;
    }

    @SuppressWarnings("ByteBufferBackingArray") // Each buffer covers a whole array.
    private String text(int length) throws IOException {
        ByteBuffer buffer = take(length);
        int start = buffer.position();
        if (!Utf8.isValid(buffer.array(), start, length)) {
            throw new StreamCorruptedException("a chararray is not UTF-8");
        }
        return new String(buffer.position(start + length).array(), start, length, StandardCharsets.UTF_8);
    }
}

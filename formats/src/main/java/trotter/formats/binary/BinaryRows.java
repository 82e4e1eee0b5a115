package trotter.formats.binary;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.Utf8;
import trotter.formats.compression.Codec;
import trotter.formats.file.DataFile;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

/** The rows of one BinStorage file. No length in the file is trusted further than the bytes that follow it. */
final class BinaryRows implements Closeable {
    private static final int DEEPEST = 1000;
    private static final int BUFFER_BYTES = 1 << 16;

    private final DataFile file;
    private final long recordLimit;
    private final InputStream in;
    private final Kind[] kinds = new Kind[256];
    private ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).limit(0);

    /** The place in the file of the buffer's start. */
    private long base;

    private long rowStart;

    BinaryRows(DataFile file, Settings settings) throws IOException {
        this.file = file;
        this.recordLimit = Math.min(Integer.MAX_VALUE - 64, settings.number(Setting.RECORD_BYTES));
        Codec codec = Codec.ofName(file.place().path());
        this.in = codec == null ? file.stream(0) : codec.decompress(file);
        for (Kind kind : Kind.values()) {
            kinds[kind.code()] = kind;
        }
    }

    long position() {
        return base + buffer.position();
    }

    @Nullable
    Tuple next() throws IOException {
        rowStart = position();
        if (!fill(1)) {
            return null;
        } else if (take(Integer.BYTES).getInt() != (BinStorage.MARKER << 8 | Kind.TUPLE.code())) {
            throw corrupt(
                    rowStart == 0
                            ? "it does not start as one; if it is text, load it with PigStorage"
                            : "no row starts there");
        }
        return tuple(0);
    }

    private Tuple tuple(int depth) throws IOException {
        int size = length();
        @Nullable Object[] fields = new Object[Math.min(size, 64)];
        for (int i = 0; i < size; i++) {
            fields = i < fields.length ? fields : Arrays.copyOf(fields, (int) Math.min(size, 2L * i));
            fields[i] = value(depth + 1);
        }
        return new Tuple(fields);
    }

    private @Nullable Object value(int depth) throws IOException {
        int code = take(1).get() & 0xFF;
        Kind kind = kinds[code];
        if (code == BinStorage.LONG_CHARARRAY) {
            return text(length());
        } else if (kind == null) {
            throw corrupt("no type has the code " + code);
        } else if (depth > DEEPEST) {
            throw corrupt("values are nested more than " + DEEPEST + " deep");
        }
        return switch (kind) {
            case NULL -> null;
            case BOOLEAN -> take(1).get() != 0;
            case INT -> take(Integer.BYTES).getInt();
            case LONG -> take(Long.BYTES).getLong();
            case FLOAT -> take(Float.BYTES).getFloat();
            case DOUBLE -> take(Double.BYTES).getDouble();
            case BYTEARRAY -> new Bytes(bytes(length()));
            case CHARARRAY -> text(take(Character.BYTES).getChar());
            case DATETIME, BIGINTEGER, BIGDECIMAL -> checked(kind);
            case TUPLE -> tuple(depth);
            case BAG -> bag(depth);
            case MAP -> map(depth);
        };
    }

    /** Reads a value of a kind for which not all bytes are valid. */
    private Object checked(Kind kind) throws IOException {
        try {
            return switch (kind) {
                case BIGINTEGER -> new BigInteger(bytes(length()));
                case BIGDECIMAL -> new BigDecimal(text(length()));
                default ->
                    new DateTime(
                            take(Long.BYTES).getLong(),
                            DateTimeZone.forOffsetMillis(take(Short.BYTES).getShort() * 60_000));
            };
        } catch (IllegalArgumentException | ArithmeticException invalid) {
            throw corrupt("a " + kind + " is not valid");
        }
    }

    private Bag bag(int depth) throws IOException {
        List<Tuple> rows = new ArrayList<>();
        long size = take(Long.BYTES).getLong();
        if (size < 0) {
            throw corrupt("a length is negative");
        }
        while (rows.size() < size) {
            if (!(value(depth + 1) instanceof Tuple row)) {
                throw corrupt("a bag holds something other than a tuple");
            }
            rows.add(row);
        }
        return Bag.of(rows);
    }

    private Map<@Nullable Object, @Nullable Object> map(int depth) throws IOException {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = length(); left > 0; left--) {
            Object key = value(depth + 1);
            if (key != null && !(key instanceof String)) {
                throw corrupt("a map's key is not a chararray");
            }
            map.put(key, value(depth + 1));
        }
        return map;
    }

    private int length() throws IOException {
        int length = take(Integer.BYTES).getInt();
        if (length < 0) {
            throw corrupt("a length is negative");
        }
        return length;
    }

    private byte[] bytes(int length) throws IOException {
        ByteBuffer source = take(length);
        byte[] bytes = new byte[length];
        source.get(bytes);
        return bytes;
    }

    private String text(int length) throws IOException {
        int start = take(length).position();
        if (!Utf8.isValid(buffer.array(), start, length)) {
            throw corrupt("a chararray is not UTF-8");
        }
        return new String(buffer.position(start + length).array(), start, length, StandardCharsets.UTF_8);
    }

    /** The buffer, with at least this many bytes ready. */
    private ByteBuffer take(int count) throws IOException {
        if (position() + count - rowStart > recordLimit) {
            throw Diagnostic.error(
                            "the row at byte " + rowStart + " of '" + file + "' is longer than " + recordLimit
                                    + " bytes",
                            null)
                    .withNote("the file may be corrupt; if the row really is that long, raise "
                            + Setting.RECORD_BYTES.key())
                    .exception();
        } else if (!fill(count)) {
            throw corrupt("it ends in the middle of a row");
        }
        return buffer;
    }

    private boolean fill(int count) throws IOException {
        while (buffer.remaining() < count) {
            base += buffer.position();
            buffer = buffer.remaining() == buffer.capacity()
                    ? ByteBuffer.allocate((int) Math.min(count, 2L * buffer.capacity()))
                            .put(buffer)
                    : buffer.compact();
            int read = in.readNBytes(buffer.array(), buffer.position(), buffer.remaining());
            buffer.position(buffer.position() + read).flip();
            if (read == 0) {
                return false;
            }
        }
        return true;
    }

    private ScriptException corrupt(String detail) {
        return file.corrupt(
                "a BinStorage file", rowStart == 0 ? detail : "in the row at byte " + rowStart + ": " + detail, null);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}

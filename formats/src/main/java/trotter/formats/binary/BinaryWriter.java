package trotter.formats.binary;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.formats.format.Destination;
import trotter.formats.format.PartWriter;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** One part of BinStorage's output. */
final class BinaryWriter extends PartWriter {
    private static final int SHORT_TEXT_BYTES = 65535;

    BinaryWriter(Destination destination, String part) {
        super(destination, part, null);
    }

    @Override
    protected void print(Batch rows, TextBuffer bytes) {
        for (int row = 0; row < rows.size(); row++) {
            put(BinStorage.MARKER << 8 | Kind.TUPLE.code(), Integer.BYTES, bytes);
            put(rows.width(row), Integer.BYTES, bytes);
            for (int i = 0; i < rows.width(row); i++) {
                if (rows.columns()[i] instanceof BytesVector text && !text.isNull(row)) {
                    putBytes(text.kind(), text.data(), text.starts()[row], text.lengths()[row], bytes);
                } else {
                    putValue(rows.columns()[i].get(row), bytes);
                }
            }
        }
    }

    private static void putValue(@Nullable Object value, TextBuffer bytes) {
        Kind kind = Values.kindOf(value);
        byte[] payload = value instanceof Bytes raw
                ? raw.array()
                : value instanceof BigInteger whole
                        ? whole.toByteArray()
                        : value instanceof String || value instanceof BigDecimal
                                ? value.toString().getBytes(StandardCharsets.UTF_8)
                                : null;
        if (payload != null) {
            putBytes(kind, payload, 0, payload.length, bytes);
            return;
        }
        bytes.append(kind.code());
        if (value instanceof Float narrow) {
            put(Float.floatToIntBits(narrow), Float.BYTES, bytes);
        } else if (value instanceof Number || value instanceof Boolean) {
            put(
                    NumberVector.unbox(value),
                    kind == Kind.BOOLEAN ? 1 : kind == Kind.INT ? Integer.BYTES : Long.BYTES,
                    bytes);
        } else if (value instanceof DateTime time) {
            put(time.getMillis(), Long.BYTES, bytes);
            put(time.getZone().getOffset(time) / 60_000, Short.BYTES, bytes);
        } else if (value instanceof Tuple tuple) {
            put(tuple.size(), Integer.BYTES, bytes);
            for (Object field : tuple.fields()) {
                putValue(field, bytes);
            }
        } else if (value instanceof Bag bag) {
            put(bag.size(), Long.BYTES, bytes);
            bag.forEach(row -> putValue(row, bytes));
        } else if (value instanceof Map<?, ?> map) {
            put(map.size(), Integer.BYTES, bytes);
            map.forEach((key, item) -> {
                putValue(key, bytes);
                putValue(item, bytes);
            });
        }
    }

    private static void putBytes(Kind kind, byte[] data, int start, int length, TextBuffer bytes) {
        boolean shortText = kind == Kind.CHARARRAY && length < SHORT_TEXT_BYTES;
        bytes.append(kind == Kind.CHARARRAY && !shortText ? BinStorage.LONG_CHARARRAY : kind.code());
        put(length, shortText ? Short.BYTES : Integer.BYTES, bytes);
        bytes.append(data, start, length);
    }

    private static void put(long value, int size, TextBuffer bytes) {
        for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) {
            bytes.append((int) (value >>> shift));
        }
    }
}

package trotter.compat.python;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.DateTimeText;
import trotter.engine.vector.NumberVector;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

/** Reads what {@code marshal.dumps(value, 2)} writes. {@code pig_values.py} has already made each value fit its type. */
final class MarshalReader {
    private final ByteBuffer in;

    MarshalReader(byte[] message) {
        in = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The size of the tuple or list that starts here, whose items come next. */
    int size() {
        in.get();
        return in.getInt();
    }

    int integer() {
        return size();
    }

    boolean truth() {
        return in.get() == 'T';
    }

    @Nullable
    String optionalText() {
        return in.get() == 'N' ? null : textBody();
    }

    String text() {
        return Objects.requireNonNull(optionalText());
    }

    /**
     * The next value, boxed for the engine.
     *
     * @param zone that of a datetime which names none
     * @throws IllegalArgumentException if text is no datetime or no bigdecimal
     */
    @Nullable
    Object value(Type type, Supplier<DateTimeZone> zone) {
        byte code = in.get();
        return switch (code) {
            case 'N' -> null;
            case 'T', 'F' -> code == 'T';
            case 'i' -> whole(in.getInt(), type.kind());
            case 'l' -> {
                BigInteger number = bigBody();
                yield type.kind() == Kind.BIGINTEGER ? number : whole(number.longValueExact(), type.kind());
            }
            case 'g' -> type.kind() == Kind.FLOAT ? (Object) (float) in.getDouble() : (Object) in.getDouble();
            case 'u' ->
                switch (type.kind()) {
                    case DATETIME -> DateTimeText.parse(textBody(), zone.get());
                    case BIGDECIMAL -> new BigDecimal(textBody());
                    default -> textBody();
                };
            case 's' -> {
                byte[] bytes = new byte[in.getInt()];
                in.get(bytes);
                yield new Bytes(bytes);
            }
            case '(' -> tupleBody(type instanceof TupleType tuple ? tuple.schema() : Schema.UNKNOWN, zone);
            case '[' -> bagBody(type instanceof BagType bag ? bag.schema() : Schema.UNKNOWN, zone);
            case '{' -> mapBody(type instanceof MapType map ? map.value() : ByteArrayType.TEXT, zone);
            default -> throw new IllegalStateException("unknown marshal code " + code);
        };
    }

    private static Object whole(long number, Kind kind) {
        return kind == Kind.BIGINTEGER ? BigInteger.valueOf(number) : NumberVector.box(kind, number);
    }

    private BigInteger bigBody() {
        int digits = in.getInt();
        BigInteger size = BigInteger.ZERO;
        for (int i = 0; i < Math.abs(digits); i++) {
            size = size.or(BigInteger.valueOf(in.getShort()).shiftLeft(i * MarshalWriter.DIGIT_BITS));
        }
        return digits < 0 ? size.negate() : size;
    }

    private String textBody() {
        int length = in.getInt();
        in.position(in.position() + length);
        return new String(in.array(), in.position() - length, length, StandardCharsets.UTF_8);
    }

    private Tuple tupleBody(Schema schema, Supplier<DateTimeZone> zone) {
        @Nullable Object[] fields = new Object[in.getInt()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = value(schema.typeAt(i), zone);
        }
        return new Tuple(fields);
    }

    private Bag bagBody(Schema schema, Supplier<DateTimeZone> zone) {
        List<Tuple> rows = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            in.get();
            rows.add(tupleBody(schema, zone));
        }
        return Bag.of(rows);
    }

    /** Apache Pig prints the keys in the order of a HashMap. */
    private Map<String, @Nullable Object> mapBody(Type values, Supplier<DateTimeZone> zone) {
        Map<String, @Nullable Object> map = new HashMap<>();
        while (in.get() != '0') {
            map.put(textBody(), value(values, zone));
        }
        return map;
    }
}

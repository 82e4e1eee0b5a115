package trotter.compat.python;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.BagRows;
import trotter.engine.task.TaskContext;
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
    private final Supplier<byte[]> pieces;
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    /** @param pieces gives the bytes of one message, which need not fit in memory */
    MarshalReader(Supplier<byte[]> pieces) {
        this.pieces = pieces;
    }

    /** The size of the tuple or list that starts here, whose items come next. */
    int size() {
        code();
        return next(Integer.BYTES).getInt();
    }

    int integer() {
        return size();
    }

    boolean truth() {
        return code() == 'T';
    }

    @Nullable
    String optionalText() {
        return code() == 'N' ? null : textBody();
    }

    String text() {
        return Objects.requireNonNull(optionalText());
    }

    /**
     * The next value, boxed for the engine.
     *
     * @throws IllegalArgumentException if text is no datetime or no bigdecimal
     */
    @Nullable
    Object value(Type type, TaskContext task) {
        byte code = code();
        return switch (code) {
            case 'N' -> null;
            case 'T', 'F' -> code == 'T';
            case 'i' -> whole(next(Integer.BYTES).getInt(), type.kind());
            case 'l' -> {
                BigInteger number = bigBody();
                yield type.kind() == Kind.BIGINTEGER ? number : whole(number.longValueExact(), type.kind());
            }
            case 'g' ->
                type.kind() == Kind.FLOAT
                        ? (Object) (float) next(Double.BYTES).getDouble()
                        : (Object) next(Double.BYTES).getDouble();
            case 'u' ->
                switch (type.kind()) {
                    case DATETIME -> DateTimeText.parse(textBody(), task.zone());
                    case BIGDECIMAL -> new BigDecimal(textBody());
                    default -> textBody();
                };
            case 's' -> {
                byte[] bytes = new byte[next(Integer.BYTES).getInt()];
                next(bytes.length).get(bytes);
                yield new Bytes(bytes);
            }
            case '(' -> tupleBody(type instanceof TupleType tuple ? tuple.schema() : Schema.UNKNOWN, task);
            case '[' -> bagBody(type instanceof BagType bag ? bag.schema() : Schema.UNKNOWN, task);
            case '{' -> mapBody(type instanceof MapType map ? map.value() : ByteArrayType.TEXT, task);
            default -> throw new IllegalStateException("unknown marshal code " + code);
        };
    }

    private static Object whole(long number, Kind kind) {
        return kind == Kind.BIGINTEGER ? BigInteger.valueOf(number) : NumberVector.box(kind, number);
    }

    private BigInteger bigBody() {
        int digits = next(Integer.BYTES).getInt();
        BigInteger size = BigInteger.ZERO;
        for (int i = 0; i < Math.abs(digits); i++) {
            size = size.or(BigInteger.valueOf(next(Short.BYTES).getShort()).shiftLeft(i * MarshalWriter.DIGIT_BITS));
        }
        return digits < 0 ? size.negate() : size;
    }

    private String textBody() {
        int length = next(Integer.BYTES).getInt();
        int start = next(length).position();
        buffer.position(start + length);
        return new String(buffer.array(), buffer.arrayOffset() + start, length, StandardCharsets.UTF_8);
    }

    private Tuple tupleBody(Schema schema, TaskContext task) {
        @Nullable Object[] fields = new Object[next(Integer.BYTES).getInt()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = value(schema.typeAt(i), task);
        }
        return new Tuple(fields);
    }

    private Bag bagBody(Schema schema, TaskContext task) {
        int size = next(Integer.BYTES).getInt();
        return BagRows.collect(
                new Iterator<>() {
                    private int left = size;

                    @Override
                    public boolean hasNext() {
                        return left > 0;
                    }

                    @Override
                    public Tuple next() {
                        left--;
                        code();
                        return tupleBody(schema, task);
                    }
                },
                task.spiller());
    }

    /** Apache Pig prints the keys in the order of a HashMap. */
    private Map<String, @Nullable Object> mapBody(Type values, TaskContext task) {
        Map<String, @Nullable Object> map = new HashMap<>();
        while (code() != '0') {
            map.put(textBody(), value(values, task));
        }
        return map;
    }

    private byte code() {
        return next(1).get();
    }

    /** The buffer, with at least this many bytes left in it. */
    private ByteBuffer next(int count) {
        if (buffer.remaining() < count) {
            List<ByteBuffer> parts = new ArrayList<>(List.of(buffer));
            int size = buffer.remaining();
            while (size < count) {
                parts.add(ByteBuffer.wrap(pieces.get()));
                size += parts.get(parts.size() - 1).remaining();
            }
            buffer = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
            parts.forEach(buffer::put);
            buffer.flip();
        }
        return buffer;
    }
}

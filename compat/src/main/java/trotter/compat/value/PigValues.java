package trotter.compat.value;

import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;

/**
 * Converts between the engine's values and those of the API. Users' code may change or reuse whatever it holds, so
 * nothing that can change is shared either way.
 */
public final class PigValues {
    private PigValues() {}

    /** One row of a batch, as a new tuple. */
    public static Tuple row(Batch rows, int row) {
        return TupleFactory.getInstance().newTupleNoCopy(fields(rows, row));
    }

    /** One value of a column. */
    public static @Nullable Object toPig(Vector column, int row) {
        if (column.isNull(row)) {
            return null;
        } else if (column instanceof BytesVector bytes) {
            int start = bytes.starts()[row];
            return bytes.kind() == Kind.CHARARRAY
                    ? bytes.stringAt(row)
                    : new DataByteArray(bytes.data(), start, start + bytes.lengths()[row]);
        } else if (column instanceof NumberVector numbers) {
            return NumberVector.box(numbers.kind(), numbers.values()[row]);
        } else if (column instanceof TupleVector tuples) {
            return row(tuples.fields(), row);
        } else if (column instanceof BagVector bags) {
            return new DefaultDataBag(new RowRange(bags.rows(), bags.starts()[row], bags.lengths()[row]));
        }
        return toPig(column.get(row));
    }

    /** One of the engine's boxed values. A bag's rows are converted only when they are read. */
    public static @Nullable Object toPig(@Nullable Object value) {
        if (value instanceof Bytes bytes) {
            return new DataByteArray(bytes.array().clone());
        } else if (value instanceof Timestamp time) {
            return time.toJoda();
        } else if (value instanceof trotter.language.value.Tuple tuple) {
            return toPig(tuple);
        } else if (value instanceof Bag bag) {
            return new DefaultDataBag(bag);
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy = new HashMap<>();
            map.forEach((key, item) -> copy.put(key, toPig(item)));
            return copy;
        }
        return value;
    }

    /** A row of a bag, which may be a null tuple. */
    static @Nullable Tuple toPigRow(trotter.language.value.Tuple row) {
        return row.isNull() ? null : toPig(row);
    }

    static trotter.language.value.Tuple toEngineRow(@Nullable Tuple row) {
        return row == null ? trotter.language.value.Tuple.NULL : toEngine(row);
    }

    public static Tuple toPig(trotter.language.value.Tuple tuple) {
        return TupleFactory.getInstance().newTupleNoCopy(fields(tuple));
    }

    /**
     * The engine's boxed form of a value from users' code.
     *
     * @throws ForeignValueException if Pig has no type for it, or for something in it
     */
    public static @Nullable Object toEngine(@Nullable Object value) {
        if (value == null
                || value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Double
                || value instanceof Boolean
                || value instanceof Float
                || value instanceof BigDecimal
                || value instanceof BigInteger) {
            return value;
        } else if (value instanceof DateTime time) {
            return Timestamp.of(time);
        } else if (value instanceof DataByteArray bytes) {
            return new Bytes(bytes.get().clone());
        } else if (value instanceof Tuple tuple) {
            return toEngine(tuple);
        } else if (value instanceof DataBag bag) {
            return BagRows.toEngine(bag);
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable String, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(Objects.toString(key, null), mapValue(item)));
            return copy;
        } else if (value instanceof Byte number) {
            return number.intValue();
        }
        throw new ForeignValueException(value);
    }

    /** Parsers of JSON leave lists in maps, which Apache Pig carries along unless it must write them. Here they are bags. */
    private static @Nullable Object mapValue(@Nullable Object value) {
        if (!(value instanceof Collection<?> items)) {
            return toEngine(value);
        }
        List<trotter.language.value.Tuple> rows = new ArrayList<>();
        for (Object item : items) {
            rows.add(
                    item instanceof Tuple row
                            ? toEngine(row)
                            : new trotter.language.value.Tuple(new @Nullable Object[] {mapValue(item)}));
        }
        return Bag.of(rows);
    }

    public static trotter.language.value.Tuple toEngine(Tuple tuple) {
        @Nullable Object[] fields = new Object[tuple.size()];
        try {
            for (int i = 0; i < fields.length; i++) {
                fields[i] = toEngine(tuple.get(i));
            }
        } catch (ExecException failure) {
            throw new UncheckedIOException(failure);
        }
        return new trotter.language.value.Tuple(fields);
    }

    /** A value of the API as DUMP prints it. Users' code may print tuples that hold any object. */
    public static String text(@Nullable Object value) {
        if (value instanceof Tuple tuple) {
            return joined("(", tuple, PigValues::text, ")");
        } else if (value instanceof DataBag bag) {
            return joined("{", bag, PigValues::text, "}");
        } else if (value instanceof Map<?, ?> map) {
            return joined("[", map.entrySet(), entry -> entry.getKey() + "#" + text(entry.getValue()), "]");
        }
        return Objects.toString(value, "");
    }

    static List<@Nullable Object> fields(Batch rows, int row) {
        int width = rows.width(row);
        List<@Nullable Object> fields = new ArrayList<>(width);
        for (int i = 0; i < width; i++) {
            fields.add(toPig(rows.columns()[i], row));
        }
        return fields;
    }

    static List<@Nullable Object> fields(trotter.language.value.Tuple tuple) {
        List<@Nullable Object> fields = new ArrayList<>(tuple.size());
        for (Object field : tuple.fields()) {
            fields.add(toPig(field));
        }
        return fields;
    }

    private static <T> String joined(String open, Iterable<T> items, Function<T, String> print, String close) {
        StringJoiner text = new StringJoiner(",", open, close);
        items.forEach(item -> text.add(print.apply(item)));
        return text.toString();
    }
}

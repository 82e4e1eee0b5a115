package org.apache.pig.data;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.io.WritableComparable;
import org.apache.pig.ResourceSchema;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.SchemaMergeException;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigValues;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/** The numbers of Pig's types, and what can be asked of a value of any of them. */
public class DataType {
    public static final byte UNKNOWN = 0;
    public static final byte NULL = 1;
    public static final byte BOOLEAN = 5;
    public static final byte BYTE = 6;
    public static final byte INTEGER = 10;
    public static final byte LONG = 15;
    public static final byte FLOAT = 20;
    public static final byte DOUBLE = 25;
    public static final byte DATETIME = 30;
    public static final byte BYTEARRAY = 50;
    public static final byte CHARARRAY = 55;
    public static final byte BIGCHARARRAY = 60;
    public static final byte BIGINTEGER = 65;
    public static final byte BIGDECIMAL = 70;
    public static final byte MAP = 100;
    public static final byte TUPLE = 110;
    public static final byte BAG = 120;
    public static final byte GENERIC_WRITABLECOMPARABLE = 123;
    public static final byte INTERNALMAP = 127;
    public static final byte ERROR = -1;

    /** Where a class fits several, the first counts. */
    private static final List<Entry> TYPES = List.of(
            new Entry(CHARARRAY, "CHARARRAY", String.class, String.class),
            new Entry(INTEGER, "INTEGER", Integer.class, int.class),
            new Entry(LONG, "LONG", Long.class, long.class),
            new Entry(DOUBLE, "DOUBLE", Double.class, double.class),
            new Entry(BYTEARRAY, "BYTEARRAY", DataByteArray.class, DataByteArray.class),
            new Entry(FLOAT, "FLOAT", Float.class, float.class),
            new Entry(BOOLEAN, "BOOLEAN", Boolean.class, boolean.class),
            new Entry(TUPLE, "TUPLE", Tuple.class, Tuple.class),
            new Entry(BAG, "BAG", DataBag.class, DataBag.class),
            new Entry(INTERNALMAP, "INTERNALMAP", InternalMap.class, InternalMap.class),
            new Entry(MAP, "MAP", Map.class, Map.class),
            new Entry(DATETIME, "DATETIME", DateTime.class, DateTime.class),
            new Entry(BIGINTEGER, "BIGINTEGER", BigInteger.class, BigInteger.class),
            new Entry(BIGDECIMAL, "BIGDECIMAL", BigDecimal.class, BigDecimal.class),
            new Entry(BYTE, "BYTE", Byte.class, byte.class),
            new Entry(BIGCHARARRAY, "BIGCHARARRAY", String.class, String.class),
            new Entry(
                    GENERIC_WRITABLECOMPARABLE,
                    "GENERIC_WRITABLECOMPARABLE",
                    WritableComparable.class,
                    WritableComparable.class));

    private record Entry(byte type, String constant, Class<?> boxed, Class<?> plain) {}

    public static byte findType(@Nullable Object value) {
        if (value instanceof String) {
            return CHARARRAY;
        } else if (value instanceof Integer) {
            return INTEGER;
        } else if (value instanceof Long) {
            return LONG;
        } else if (value instanceof Double) {
            return DOUBLE;
        }
        return value == null ? NULL : findType(value.getClass());
    }

    public static byte findType(@Nullable Type type) {
        if (type instanceof ParameterizedType generic) {
            return findType(generic.getRawType());
        }
        if (type instanceof Class<?> given) {
            for (Entry entry : TYPES) {
                if (entry.boxed().isAssignableFrom(given)) {
                    return entry.type();
                }
            }
        }
        return type == null ? NULL : ERROR;
    }

    public static int numTypes() {
        return TYPES.size();
    }

    public static byte[] genAllTypes() {
        byte[] types = new byte[numTypes()];
        for (int i = 0; i < types.length; i++) {
            types[i] = TYPES.get(i).type();
        }
        return types;
    }

    public static Map<Byte, String> genTypeToNameMap() {
        return TYPES.stream().collect(Collectors.toMap(Entry::type, Entry::constant));
    }

    public static Map<String, Byte> genNameToTypeMap() {
        return TYPES.stream().collect(Collectors.toMap(Entry::constant, Entry::type));
    }

    public static String findTypeName(@Nullable Object value) {
        return findTypeName(findType(value));
    }

    public static String findTypeName(byte type) {
        Entry entry = entry(type);
        if (entry == null) {
            return type == NULL ? "NULL" : "Unknown";
        }
        return type == INTEGER ? "int" : entry.constant().toLowerCase(Locale.ROOT);
    }

    public static Class<?> findTypeClass(byte type) {
        Entry entry = entry(type);
        if (entry == null && type != NULL) {
            throw new IllegalArgumentException("no type has the number " + type);
        }
        return entry == null ? void.class : entry.plain();
    }

    public static byte findTypeByName(@Nullable String name) {
        for (Entry entry : TYPES) {
            if (findTypeName(entry.type()).equalsIgnoreCase(name)) {
                return entry.type();
            }
        }
        return name == null ? NULL : UNKNOWN;
    }

    public static boolean isComplex(byte type) {
        return isSchemaType(type) || type == INTERNALMAP;
    }

    public static boolean isComplex(@Nullable Object value) {
        return isComplex(findType(value));
    }

    public static boolean isAtomic(byte type) {
        return isUsableType(type) && !isComplex(type);
    }

    public static boolean isAtomic(@Nullable Object value) {
        return isAtomic(findType(value));
    }

    public static boolean isSchemaType(byte type) {
        return type == MAP || type == TUPLE || type == BAG;
    }

    public static boolean isSchemaType(@Nullable Object value) {
        return isSchemaType(findType(value));
    }

    public static boolean isNumberType(byte type) {
        Kind kind = Kind.ofCode(type);
        return kind != null && kind.isNumber();
    }

    public static boolean isUsableType(byte type) {
        return entry(type) != null;
    }

    public static boolean castable(byte to, byte from) {
        boolean numbersOrText = (isNumberType(to) || to == CHARARRAY) && (isNumberType(from) || from == CHARARRAY);
        return isUsableType(to) && (to == from || from == BYTEARRAY || numbersOrText);
    }

    /** The type that holds both, or {@link #ERROR}. */
    public static byte mergeType(byte left, byte right) {
        if (!isUsableType(left) || !isUsableType(right)) {
            return ERROR;
        } else if (left == right || (isNumberType(left) && isNumberType(right))) {
            return left > right ? left : right;
        }
        return left == BYTEARRAY ? right : right == BYTEARRAY ? left : ERROR;
    }

    public static int compare(@Nullable Object left, @Nullable Object right) {
        return compare(left, right, findType(left), findType(right));
    }

    /** Values of different types go by the types' numbers. */
    @SuppressWarnings("unchecked") // The values of every type but the maps compare with their like.
    public static int compare(@Nullable Object left, @Nullable Object right, byte leftType, byte rightType) {
        if (leftType != rightType || left == null || right == null) {
            return Integer.compare(leftType, rightType);
        }
        return left instanceof Map<?, ?> map
                ? entries(map).compareTo(entries((Map<?, ?>) right))
                : ((Comparable<Object>) left).compareTo(right);
    }

    public static @Nullable Boolean toBoolean(@Nullable Object value) throws ExecException {
        return Conversions.toBoolean(value);
    }

    public static @Nullable Boolean toBoolean(@Nullable Object value, byte type) throws ExecException {
        return toBoolean(value);
    }

    public static @Nullable Integer toInteger(@Nullable Object value) throws ExecException {
        return Conversions.number(value, "an int", Integer::valueOf, Number::intValue);
    }

    public static @Nullable Integer toInteger(@Nullable Object value, byte type) throws ExecException {
        return toInteger(value);
    }

    public static @Nullable Long toLong(@Nullable Object value) throws ExecException {
        return Conversions.number(value, "a long", Long::valueOf, Number::longValue);
    }

    public static @Nullable Long toLong(@Nullable Object value, byte type) throws ExecException {
        return toLong(value);
    }

    public static @Nullable Float toFloat(@Nullable Object value) throws ExecException {
        return Conversions.number(value, "a float", Float::valueOf, Number::floatValue);
    }

    public static @Nullable Float toFloat(@Nullable Object value, byte type) throws ExecException {
        return toFloat(value);
    }

    public static @Nullable Double toDouble(@Nullable Object value) throws ExecException {
        return Conversions.number(value, "a double", Double::valueOf, Number::doubleValue);
    }

    public static @Nullable Double toDouble(@Nullable Object value, byte type) throws ExecException {
        return toDouble(value);
    }

    public static @Nullable BigInteger toBigInteger(@Nullable Object value) throws ExecException {
        return Conversions.number(
                value, "a biginteger", BigInteger::new, number -> new BigDecimal(number.toString()).toBigInteger());
    }

    public static @Nullable BigInteger toBigInteger(@Nullable Object value, byte type) throws ExecException {
        return toBigInteger(value);
    }

    public static @Nullable BigDecimal toBigDecimal(@Nullable Object value) throws ExecException {
        return Conversions.number(value, "a bigdecimal", BigDecimal::new, number -> new BigDecimal(number.toString()));
    }

    public static @Nullable BigDecimal toBigDecimal(@Nullable Object value, byte type) throws ExecException {
        return toBigDecimal(value);
    }

    public static @Nullable DateTime toDateTime(@Nullable Object value) throws ExecException {
        return Conversions.toDateTime(value);
    }

    public static @Nullable DateTime toDateTime(@Nullable Object value, byte type) throws ExecException {
        return toDateTime(value);
    }

    public static @Nullable String toString(@Nullable Object value) throws ExecException {
        return Conversions.toString(value);
    }

    public static @Nullable String toString(@Nullable Object value, byte type) throws ExecException {
        return toString(value);
    }

    public static byte @Nullable [] toBytes(@Nullable Object value) throws ExecException {
        return Conversions.toBytes(value);
    }

    public static byte @Nullable [] toBytes(@Nullable Object value, byte type) throws ExecException {
        return toBytes(value);
    }

    public static @Nullable Map<String, Object> toMap(@Nullable Object value) throws ExecException {
        return Conversions.as(Map.class, value) == null ? null : Values.asMap(Objects.requireNonNull(value));
    }

    public static @Nullable Tuple toTuple(@Nullable Object value) throws ExecException {
        return Conversions.as(Tuple.class, value);
    }

    public static @Nullable DataBag toBag(@Nullable Object value) throws ExecException {
        return Conversions.as(DataBag.class, value);
    }

    public static String mapToString(Map<String, Object> map) {
        return PigValues.text(map);
    }

    public static boolean equalByteArrays(byte @Nullable [] left, byte @Nullable [] right) {
        return Arrays.equals(left, right);
    }

    public static Schema.FieldSchema determineFieldSchema(ResourceSchema.ResourceFieldSchema field)
            throws ExecException, FrontendException, SchemaMergeException {
        return new Schema.FieldSchema(
                field.getName(),
                field.getSchema() == null ? null : Schema.getPigSchema(field.getSchema()),
                field.getType());
    }

    /** The schema that a value has. */
    public static Schema.FieldSchema determineFieldSchema(@Nullable Object value)
            throws ExecException, FrontendException, SchemaMergeException {
        Schema inner = null;
        if (value instanceof Tuple tuple) {
            inner = new Schema();
            for (Object field : tuple) {
                inner.add(determineFieldSchema(field));
            }
        } else if (value instanceof DataBag bag) {
            for (Tuple row : bag) {
                Schema next = new Schema(determineFieldSchema(row));
                inner = inner == null ? next : Schema.mergeSchema(inner, next, false, true, true);
            }
        }
        return new Schema.FieldSchema(null, inner, value == null ? BYTEARRAY : findType(value));
    }

    private static DataBag entries(Map<?, ?> map) {
        DataBag entries = new DefaultDataBag();
        map.forEach((key, value) -> entries.add(new BinSedesTuple(Arrays.asList(key, value))));
        return entries;
    }

    private static @Nullable Entry entry(byte type) {
        for (Entry entry : TYPES) {
            if (entry.type() == type) {
                return entry;
            }
        }
        return null;
    }
}

package trotter.language.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;

/**
 * The rules for boxed values. These are null, Boolean, Integer, Long, Float, Double, {@link Timestamp}, {@link Bytes},
 * String, BigInteger, BigDecimal, a Map with String keys, {@link Tuple} and {@link Bag}. None is ever changed.
 */
public final class Values {
    private Values() {}

    /** What stands for a bag or a map in a value that {@link #presorted} gave. */
    private record Sorted(Kind kind, Tuple[] items) {}

    public static Kind kindOf(@Nullable Object value) {
        if (value == null) {
            return Kind.NULL;
        } else if (value instanceof String) {
            return Kind.CHARARRAY;
        } else if (value instanceof Integer) {
            return Kind.INT;
        } else if (value instanceof Long) {
            return Kind.LONG;
        } else if (value instanceof Double) {
            return Kind.DOUBLE;
        } else if (value instanceof Bytes) {
            return Kind.BYTEARRAY;
        } else if (value instanceof Tuple) {
            return Kind.TUPLE;
        } else if (value instanceof Float) {
            return Kind.FLOAT;
        } else if (value instanceof Boolean) {
            return Kind.BOOLEAN;
        } else if (value instanceof Timestamp) {
            return Kind.DATETIME;
        } else if (value instanceof BigDecimal) {
            return Kind.BIGDECIMAL;
        } else if (value instanceof BigInteger) {
            return Kind.BIGINTEGER;
        }
        // Interfaces are tested last, because an instanceof that fails is slow for them.
        if (value instanceof Bag) {
            return Kind.BAG;
        } else if (value instanceof Map) {
            return Kind.MAP;
        } else if (value instanceof Sorted sorted) {
            return sorted.kind;
        }
        throw new IllegalArgumentException("not a Pig value: " + value.getClass());
    }

    @SuppressWarnings("unchecked") // Every map value has String keys.
    public static Map<@Nullable String, @Nullable Object> asMap(Object value) {
        return (Map<@Nullable String, @Nullable Object>) value;
    }

    /**
     * ORDER's order, and the meaning of equality. Values of different kinds go by kind, null first. Tuples, bags and
     * maps go by size and then by content, in which the order of a bag's rows and a map's entries does not count.
     */
    public static int compare(@Nullable Object left, @Nullable Object right) {
        Kind kind = kindOf(left);
        int byKind = kind.compareTo(kindOf(right));
        if (byKind != 0 || left == null || right == null) {
            return byKind;
        }
        return switch (kind) {
            case NULL -> 0;
            case BOOLEAN -> Boolean.compare((Boolean) left, (Boolean) right);
            case INT, LONG -> Long.compare(((Number) left).longValue(), ((Number) right).longValue());
            case FLOAT, DOUBLE -> Double.compare(((Number) left).doubleValue(), ((Number) right).doubleValue());
            case DATETIME -> ((Timestamp) left).compareInstant((Timestamp) right);
            case BYTEARRAY -> ((Bytes) left).compareTo((Bytes) right);
            case CHARARRAY -> compareCodePoints((String) left, (String) right);
            case BIGINTEGER -> ((BigInteger) left).compareTo((BigInteger) right);
            case BIGDECIMAL -> ((BigDecimal) left).compareTo((BigDecimal) right);
            case TUPLE -> compareFields(((Tuple) left).fields(), ((Tuple) right).fields());
            case MAP, BAG -> compareFields(sortedItems(left), sortedItems(right));
        };
    }

    /** A hash that agrees with {@link #compare}. */
    static int hash(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        return switch (kindOf(value)) {
            case DATETIME -> Long.hashCode(((Timestamp) value).epochMicros());
            case BIGDECIMAL -> ((BigDecimal) value).stripTrailingZeros().hashCode();
            case MAP, BAG -> Arrays.hashCode(sortedItems(value));
            case TUPLE -> {
                int hash = 1;
                for (Object field : ((Tuple) value).fields()) {
                    hash = 31 * hash + hash(field);
                }
                yield hash;
            }
            default -> value.hashCode();
        };
    }

    /** A value that compares like this one, but whose bags and maps, at every depth, need not be sorted again. */
    private static @Nullable Object presorted(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        Kind kind = kindOf(value);
        return switch (kind) {
            case MAP, BAG -> new Sorted(kind, sortedItems(value));
            case TUPLE -> presortedFields((Tuple) value);
            default -> value;
        };
    }

    @SuppressWarnings("ReferenceEquality") // A row is copied only if a field was replaced.
    private static Tuple presortedFields(Tuple row) {
        Tuple result = row;
        for (int i = 0; i < row.size(); i++) {
            Object field = presorted(row.get(i));
            if (field != row.get(i)) {
                result = result == row ? new Tuple(row.fields().clone()) : result;
                result.fields()[i] = field;
            }
        }
        return result;
    }

    /**
     * A bag's rows, or a map's entries as tuples of key and value, in ascending order. The bags and maps inside them are
     * sorted too, into a form that only this method, {@link #kindOf} and {@link #compare} take.
     */
    public static Tuple[] sortedItems(Object bagOrMap) {
        if (bagOrMap instanceof Sorted sorted) {
            return sorted.items;
        }
        Tuple[] items = items(bagOrMap);
        Arrays.setAll(items, i -> presortedFields(items[i]));
        Arrays.sort(items, Values::compare);
        return items;
    }

    /** A bag's rows, or a map's entries as tuples of key and value. */
    public static Tuple[] items(Object bagOrMap) {
        List<Tuple> items = new ArrayList<>();
        if (bagOrMap instanceof Bag bag) {
            bag.forEach(items::add);
        } else {
            asMap(bagOrMap).forEach((key, value) -> items.add(Tuple.of(key, value)));
        }

        return items.toArray(new Tuple[0]);
    }

    private static int compareFields(@Nullable Object[] left, @Nullable Object[] right) {
        int order = Integer.compare(left.length, right.length);
        for (int i = 0; order == 0 && i < left.length; i++) {
            order = compare(left[i], right[i]);
        }
        return order;
    }

    private static int compareCodePoints(String left, String right) {
        for (int i = 0; i < left.length() && i < right.length(); i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}

package org.apache.pig.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.apache.pig.PigException;
import org.apache.pig.backend.executionengine.ExecException;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigValues;
import trotter.engine.text.DateTimeText;

/** What stands behind {@code DataType.toInteger} and its kin. Unlike a cast, these throw at text that they cannot read. */
final class Conversions {
    private Conversions() {}

    static @Nullable Boolean toBoolean(@Nullable Object value) throws ExecException {
        if (isText(value)) {
            String text = String.valueOf(value);
            return text.equalsIgnoreCase("true") ? Boolean.TRUE : text.equalsIgnoreCase("false") ? Boolean.FALSE : null;
        }
        return value instanceof Number number ? Boolean.valueOf(number.doubleValue() != 0) : as(Boolean.class, value);
    }

    static @Nullable Integer toInteger(@Nullable Object value) throws ExecException {
        return number(value, "an int", Integer::valueOf, Number::intValue);
    }

    static @Nullable Long toLong(@Nullable Object value) throws ExecException {
        return number(value, "a long", Long::valueOf, Number::longValue);
    }

    static @Nullable Float toFloat(@Nullable Object value) throws ExecException {
        return number(value, "a float", Float::valueOf, Number::floatValue);
    }

    static @Nullable Double toDouble(@Nullable Object value) throws ExecException {
        return number(value, "a double", Double::valueOf, Number::doubleValue);
    }

    static @Nullable BigInteger toBigInteger(@Nullable Object value) throws ExecException {
        return number(
                value, "a biginteger", BigInteger::new, number -> new BigDecimal(number.toString()).toBigInteger());
    }

    static @Nullable BigDecimal toBigDecimal(@Nullable Object value) throws ExecException {
        return number(value, "a bigdecimal", BigDecimal::new, number -> new BigDecimal(number.toString()));
    }

    static @Nullable DateTime toDateTime(@Nullable Object value) throws ExecException {
        if (value instanceof DateTime || value instanceof Boolean) {
            return as(DateTime.class, value);
        }
        return number(
                value,
                "a datetime",
                text -> DateTimeText.parse(text, UserCodeContext.currentTask().zone()),
                number -> new DateTime(
                        number.longValue(), UserCodeContext.currentTask().zone()));
    }

    static @Nullable String toString(@Nullable Object value) throws ExecException {
        if (DataType.isComplex(value)) {
            throw refusal(value, "a chararray", null);
        }
        return value == null ? null : value.toString();
    }

    static byte @Nullable [] toBytes(@Nullable Object value) {
        return value == null
                ? null
                : value instanceof DataByteArray bytes
                        ? bytes.get()
                        : PigValues.text(value).getBytes(StandardCharsets.UTF_8);
    }

    static <T> @Nullable T as(Class<T> type, @Nullable Object value) throws ExecException {
        if (value != null && !type.isInstance(value)) {
            throw refusal(value, "a " + DataType.findTypeName(DataType.findType(type)), null);
        }
        return type.cast(value);
    }

    private static <T> @Nullable T number(
            @Nullable Object value, String wanted, Function<String, T> parse, Function<Number, T> convert)
            throws ExecException {
        try {
            if (value == null) {
                return null;
            } else if (value instanceof Number number) {
                return convert.apply(number);
            } else if (value instanceof Boolean truth) {
                return convert.apply(truth ? 1 : 0);
            } else if (value instanceof DateTime time) {
                return convert.apply(time.getMillis());
            } else if (isText(value)) {
                return parse.apply(value.toString());
            }
        } catch (IllegalArgumentException unreadable) {
            throw refusal(value, wanted, unreadable);
        }
        throw refusal(value, wanted, null);
    }

    private static boolean isText(@Nullable Object value) {
        return value instanceof String || value instanceof DataByteArray;
    }

    private static ExecException refusal(@Nullable Object value, String wanted, @Nullable Throwable cause) {
        return new ExecException(
                "cannot convert " + (isText(value) ? "'" + value + "'" : "a " + DataType.findTypeName(value)) + " to "
                        + wanted,
                1071,
                PigException.INPUT,
                cause);
    }
}

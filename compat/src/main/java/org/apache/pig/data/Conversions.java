package org.apache.pig.data;

import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.apache.pig.PigException;
import org.apache.pig.backend.executionengine.ExecException;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigValues;
import trotter.engine.text.DateTimeText;

/** The conversions of {@code DataType}, such as {@code toInteger}. Unlike a cast, these throw at text that they cannot read. */
final class Conversions {
    private Conversions() {}

    static @Nullable Boolean toBoolean(@Nullable Object value) throws ExecException {
        if (isText(value)) {
            String text = String.valueOf(value);
            return text.equalsIgnoreCase("true") ? Boolean.TRUE : text.equalsIgnoreCase("false") ? Boolean.FALSE : null;
        }
        return value instanceof Number number ? Boolean.valueOf(number.doubleValue() != 0) : as(Boolean.class, value);
    }

    static @Nullable DateTime toDateTime(@Nullable Object value) throws ExecException {
        if (value instanceof DateTime || value instanceof Boolean) {
            return as(DateTime.class, value);
        }
        return number(
                value,
                "a datetime",
                text -> DateTimeText.parse(text, UserCodeContext.currentTask().zone())
                        .toJoda(),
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

    static <T> @Nullable T number(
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

package trotter.compat.python;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/**
 * Writes values in version 2 of Python's marshal format, which Python reads in C. A datetime, which it
 * lacks, is a tuple that starts with {@code ...}; {@code pig_values.py} turns those, and bytes, into what functions expect.
 */
final class MarshalWriter {
    /** A long is digits of this many bits, the lowest first. */
    static final int DIGIT_BITS = 15;

    private final TextBuffer out;
    private boolean needsConversion;

    MarshalWriter(TextBuffer out) {
        this.out = out;
    }

    /** Starts a tuple, whose items come next. */
    MarshalWriter tuple(int size) {
        return sized('(', size);
    }

    MarshalWriter list(int size) {
        return sized('[', size);
    }

    /** Writes a column as a pair: its values, and whether Python must convert any of them to a datetime or bytes. */
    void column(Vector values) {
        needsConversion = false;
        tuple(2).list(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values instanceof BytesVector text && !text.isNull(row)) {
                bytes(text.kind() == Kind.CHARARRAY, text.data(), text.starts()[row], text.lengths()[row]);
            } else {
                value(values.get(row));
            }
        }
        value(needsConversion);
    }

    MarshalWriter value(@Nullable Object value) {
        if (value == null) {
            out.append('N');
        } else if (value instanceof Integer number) {
            sized('i', number);
        } else if (value instanceof Long number) {
            whole(number);
        } else if (value instanceof Double number) {
            long bits = Double.doubleToRawLongBits(number);
            sized('g', (int) bits).fourBytes((int) (bits >>> Integer.SIZE));
        } else if (value instanceof String text) {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            bytes(true, utf8, 0, utf8.length);
        } else if (value instanceof Bytes bytes) {
            bytes(false, bytes.array(), 0, bytes.array().length);
        } else if (value instanceof Tuple tuple) {
            tuple(tuple.size());
            for (Object field : tuple.fields()) {
                value(field);
            }
        } else if (value instanceof Bag bag) {
            list(Math.toIntExact(bag.size()));
            bag.forEach(row -> value(row.orNull()));
        } else {
            rare(value);
        }
        return this;
    }

    private void rare(Object value) {
        if (value instanceof Boolean truth) {
            out.append(truth ? 'T' : 'F');
        } else if (value instanceof Float number) {
            // Go through text, so that 0.1f arrives as 0.1 and not as 0.10000000149011612.
            value(Double.valueOf(number.toString()));
        } else if (value instanceof BigDecimal number) {
            value(number.doubleValue());
        } else if (value instanceof BigInteger number) {
            big(number);
        } else if (value instanceof Timestamp time) {
            needsConversion = true;
            tuple(4).out.append('.');
            value(time.millis()).value(time.micros()).value(time.zone().getOffset(time.millis()));
        } else {
            out.append('{');
            ((Map<?, ?>) value).forEach((key, item) -> value(key).value(item));
            out.append('0');
        }
    }

    private void whole(long number) {
        if (number == (int) number) {
            sized('i', (int) number);
        } else {
            big(BigInteger.valueOf(number));
        }
    }

    private void big(BigInteger number) {
        BigInteger size = number.abs();
        int digits = (size.bitLength() + DIGIT_BITS - 1) / DIGIT_BITS;
        sized('l', digits * number.signum());
        for (int i = 0; i < digits; i++) {
            int digit = size.shiftRight(i * DIGIT_BITS).intValue() & ((1 << DIGIT_BITS) - 1);
            out.append(digit).append(digit >> 8);
        }
    }

    private void bytes(boolean isText, byte[] data, int from, int length) {
        needsConversion |= !isText;
        sized(isText ? 'u' : 's', length).out.append(data, from, length);
    }

    private MarshalWriter sized(char code, int size) {
        out.append(code);
        fourBytes(size);
        return this;
    }

    private void fourBytes(int word) {
        out.append(word).append(word >> 8).append(word >> 16).append(word >> 24);
    }
}

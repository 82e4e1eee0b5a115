package trotter.engine.text;

import java.math.BigInteger;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberBuilder;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.engine.vector.Words;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Type;
import trotter.language.value.Timestamp;

/** Reads values from the text that PigStorage writes, a column at a time. */
public final class TextValues {
    private static final long LOWER_CASE = 0x2020202020L;
    private static final long TRUE = 0x65757274L;
    private static final long FALSE = 0x65736C6166L;

    private TextValues() {}

    /**
     * Casts bytearrays or chararrays to any type. Text in the result shares the input's array.
     *
     * @param zone for datetimes that have no offset
     */
    public static Vector read(BytesVector text, Type target, DateTimeZone zone, Losses losses) {
        return switch (target.kind()) {
            case NULL, BYTEARRAY -> text.as(Kind.BYTEARRAY);
            case CHARARRAY -> text.kind() == Kind.CHARARRAY ? text : Utf8.chararrays(text, losses);
            case BOOLEAN -> booleans(text, losses);
            case INT, LONG -> NumberText.integers(text, target.kind(), losses);
            case FLOAT, DOUBLE -> NumberText.decimals(text, target.kind(), losses);
            case BIGDECIMAL -> DecimalText.read(text, losses);
            case DATETIME, BIGINTEGER -> oneByOne(text, target.kind(), zone, losses);
            case TUPLE, BAG, MAP -> NestedText.read(text, target, zone, losses);
        };
    }

    /** Whether reading a type needs a zone. Finding the machine's own loads the zone database, which takes time. */
    public static boolean needsZone(Type type) {
        for (Field field : type.inner().fields()) {
            if (needsZone(field.type())) {
                return true;
            }
        }
        return type.kind() == Kind.DATETIME;
    }

    private static Vector booleans(BytesVector text, Losses losses) {
        NumberBuilder truths = new NumberBuilder(Kind.BOOLEAN, text.size());
        for (int row = 0; row < text.size(); row++) {
            int length = text.lengths()[row];
            long word = Words.readUpTo(text.data(), text.starts()[row], length);
            if (length == 4 && (word | LOWER_CASE >>> 8) == TRUE) {
                truths.addLong(1);
            } else if (length == 5 && (word | LOWER_CASE) == FALSE) {
                truths.addLong(0);
            } else {
                truths.addNull();
                if (length > 0) {
                    losses.add(Loss.UNREADABLE, row);
                }
            }
        }
        return truths.build();
    }

    /** Datetimes and bigintegers. */
    private static Vector oneByOne(BytesVector text, Kind kind, DateTimeZone zone, Losses losses) {
        VectorBuilder values = new VectorBuilder(text.size());
        for (int row = 0; row < text.size(); row++) {
            int from = text.starts()[row];
            int to = from + text.lengths()[row];
            if (from == to) {
                values.addNulls(1);
            } else {
                Object usual = kind == Kind.DATETIME ? DateTimeText.parseUsual(text.data(), from, to, zone) : null;
                values.add(usual != null ? usual : parse(text.stringAt(row), kind, zone, losses, row));
            }
        }
        return values.build();
    }

    private static @Nullable Object parse(String text, Kind kind, DateTimeZone zone, Losses losses, int row) {
        try {
            if (kind == Kind.BIGINTEGER) {
                return new BigInteger(text);
            }
            Timestamp time = DateTimeText.parse(text, zone);
            if (DateTimeText.hasUnlikelyYear(text, time)) {
                losses.add(Loss.YEAR, row);
            }
            return time;
        } catch (IllegalArgumentException | ArithmeticException unreadable) {
            losses.add(Loss.UNREADABLE, row);
            return null;
        }
    }
}

package trotter.formats.text.csv;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.Loss;
import trotter.engine.text.Losses;
import trotter.engine.text.TextValues;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.formats.text.Numerals;
import trotter.formats.text.QuotedFieldIndex;
import trotter.formats.text.check.LiteralKind;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Converts the fields of one CSV file. Inference and reading both go through it, so they agree on what fits a type. */
final class CsvValues {
    private static final long ONES = 0x0101010101010101L;

    private final CsvOptions options;
    private final CsvLayout layout;
    private final DateTimeZone zone;
    private final List<byte[]> nulls = new ArrayList<>();

    /**
     * What a field is read as.
     *
     * @param inferred whether the script did not ask for the type, so that {@code 007} is no number
     * @param datePattern for datetimes that are not in ISO 8601
     */
    record Target(Type type, boolean inferred, @Nullable String datePattern) implements Serializable {}

    CsvValues(CsvOptions options, CsvLayout layout, DateTimeZone zone) {
        this.options = options;
        this.layout = layout;
        this.zone = zone;
        for (String mark : options.nulls) {
            nulls.add(mark.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** One field of some rows, without the marks for null. In text, a mark that was quoted on purpose is a value. */
    BytesVector pick(QuotedFieldIndex index, int column, int from, int to, boolean isText) {
        int size = to - from;
        BytesVector text = index.values(column, from, to, options.trims || !isText, new int[size], new int[size]);
        if (nulls.isEmpty() && !layout.quotesAll()) {
            return text;
        }
        boolean[] missing = new boolean[size];
        for (int row = 0; row < size; row++) {
            boolean literal = isText && !layout.quotesAll() && QuotedFieldIndex.wasQuoted(text, row);
            missing[row] = !literal && isNullMark(text.data(), text.starts()[row], text.lengths()[row]);
            text.lengths()[row] = missing[row] ? 0 : text.lengths()[row];
        }
        return new BytesVector(text.kind(), size, text.data(), text.starts(), text.lengths(), missing);
    }

    private boolean isNullMark(byte[] data, int start, int length) {
        for (byte[] mark : nulls) {
            if (mark.length == length && Arrays.equals(data, start, start + length, mark, 0, length)) {
                return true;
            }
        }
        return length == 0;
    }

    /** @param misfits gets the rows that the type cannot hold as they are written */
    Vector read(BytesVector text, Target target, BitSet misfits) {
        Kind kind = target.type().kind();
        if (kind == Kind.DATETIME) {
            boolean dates = target.datePattern() == null && CsvDates.isDate(target.type());
            for (int row = 0; dates && row < text.size(); row++) {
                if (text.lengths()[row] > CsvDates.DATE_LENGTH) {
                    misfits.set(row);
                }
            }
            return CsvDates.read(text, target.datePattern(), zone, misfits);
        }
        BytesVector standard = kind.isNumber()
                ? standardNumbers(text, kind, target.inferred(), misfits)
                : kind == Kind.BOOLEAN && !target.inferred() ? standardBooleans(text) : text;
        Losses losses = new Losses();
        Vector values = TextValues.read(standard, target.type(), zone, losses);
        for (int i = 0; !losses.isEmpty() && i < Loss.values().length; i++) {
            misfits.or(losses.rows(Loss.values()[i]));
        }
        return values;
    }

    private static BytesVector standardBooleans(BytesVector text) {
        BytesBuilder standard = new BytesBuilder(Kind.BYTEARRAY, text.size());
        for (int row = 0; row < text.size(); row++) {
            String word = text.stringAt(row).toLowerCase(Locale.ROOT);
            standard.add(
                    switch (word) {
                        case "t", "y", "yes", "1" -> "true";
                        case "f", "n", "no", "0" -> "false";
                        default -> word;
                    });
        }
        return standard.build();
    }

    /** The numbers as {@link TextValues} reads them, without what it would accept although it is no number in CSV. */
    private BytesVector standardNumbers(BytesVector text, Kind kind, boolean inferred, BitSet misfits) {
        boolean points = !kind.isWhole() && layout.numbers().mark() == '.';
        int mostDigits = kind.isWhole() ? Unit.Decimal.DIGITS : LiteralKind.EXACT_DOUBLE_DIGITS;
        int row = nextUnusual(text, 0, points, mostDigits);
        if (row == text.size()) {
            return text;
        }
        BytesBuilder standard = new BytesBuilder(Kind.BYTEARRAY, text.size());
        for (int i = 0; i < text.size(); i++) {
            int start = text.starts()[i];
            if (i < row) {
                standard.add(text.data(), start, text.lengths()[i]);
                continue;
            }
            byte[] number = layout.numbers().standard(text.data(), start, start + text.lengths()[i]);
            number = number == null ? null : fitting(number, kind, inferred);
            if (number == null) {
                misfits.set(i);
                standard.addNull();
            } else {
                standard.add(number, 0, number.length);
            }
            row = nextUnusual(text, i + 1, points, mostDigits);
        }
        return standard.build();
    }

    /** The next value that has more than a sign, digits and an allowed point; or a leading zero, or a long whole part. */
    private static int nextUnusual(BytesVector text, int from, boolean points, int mostDigits) {
        byte[] data = text.data();
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        long lowest = (points ? '.' : '0') * ONES;
        for (int row = from; row < text.size(); row++) {
            int sign = data[starts[row]] == '-' ? 1 : 0;
            int start = starts[row] + sign;
            int length = lengths[row] - sign;
            long outside = outside(Words.read(data, start), length, lowest);
            for (int i = Long.BYTES; i < length; i += Long.BYTES) {
                outside |= outside(Words.read(data, start + i), length - i, lowest);
            }
            if (outside != 0
                    || (length > mostDigits && Numerals.skipDigits(data, start, start + length) > start + mostDigits)
                    || (data[start] == '0' && length > 1 && data[start + 1] != '.')) {
                return row;
            }
        }
        return text.size();
    }

    /** Not zero if one of a word's first bytes is below the lowest or above {@code 9}. */
    private static long outside(long word, int length, long lowest) {
        return (word | (word - lowest) | (word + (0x7F - '9') * ONES)) & Utf8.HIGH_BITS & Words.lowBytes(length);
    }

    private static byte @Nullable [] fitting(byte[] number, Kind kind, boolean inferred) {
        int first = number[0] == '-' || number[0] == '+' ? 1 : 0;
        if (!Numerals.isUnsigned(number, first, number.length)) {
            String word = new String(number, first, number.length - first, StandardCharsets.ISO_8859_1);
            String name = word.equalsIgnoreCase("nan")
                    ? "NaN"
                    : word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("infinity") ? "Infinity" : null;
            return name == null || !kind.isFloating()
                    ? null
                    : ((number[0] == '-' ? "-" : "") + name).getBytes(StandardCharsets.ISO_8859_1);
        }
        boolean fits = !inferred
                || switch (LiteralKind.ofValue(number, 0, number.length)) {
                    case SMALL_LONG, LARGE_LONG ->
                        kind.isWhole() || number.length - first <= LiteralKind.EXACT_DOUBLE_DIGITS;
                    case DOUBLE, OTHER_DOUBLE -> !kind.isWhole();
                    default -> false;
                };
        return fits ? number : null;
    }
}

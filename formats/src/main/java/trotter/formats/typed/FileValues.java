package trotter.formats.typed;

import java.math.BigInteger;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.text.ValueText;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.Vector;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.FileType;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;

/**
 * Checks values against the file type that their column was loaded with. They fit unless the file broke its own schema, or
 * was replaced after the LOAD was analysed. {@link Decimals} checks decimals.
 */
final class FileValues {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private FileValues() {}

    static void require(FileType type, Vector column, Span span) {
        Predicate<Object> fits = test(type);
        // The entries of a dictionary are fewer than the rows, and if all fit then so do the rows.
        if (fits == null
                || (column instanceof DictionaryVector coded
                        && coded.dictionary().size() < coded.size()
                        && misfit(coded.dictionary(), fits) == null)) {
            return;
        }
        Object value = misfit(column.flat(), fits);
        if (value != null) {
            throw Diagnostic.error(
                            Samples.quote(ValueText.of(value))
                                    + " does not fit the type that its column was loaded with",
                            span)
                    .withNote("that is " + type.name().name().toLowerCase(Locale.ROOT)
                            + (type.size() == 0 ? "" : "(" + type.size() + ")"))
                    .withNote("to store it as " + type.kind().withArticle() + ", SET " + Setting.KEEP_FILE_TYPES.key()
                            + " false")
                    .exception();
        }
    }

    private static @Nullable Object misfit(Vector values, Predicate<Object> fits) {
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            if (value != null && !fits.test(value)) {
                return value;
            }
        }
        return null;
    }

    private static @Nullable Predicate<Object> test(FileType type) {
        int size = type.size();
        return switch (type.name()) {
            case SIGNED -> value -> value instanceof Integer whole && whole << -size >> -size == whole;
            case UNSIGNED ->
                value -> value instanceof BigInteger big
                        ? big.signum() >= 0 && big.bitLength() <= size
                        : value instanceof Number whole && whole.longValue() >>> size == 0;
            case FLOAT16 -> value -> value instanceof Float real && real.equals(Halves.toFloat(Halves.of(real)));
            case DATE, TIMESTAMP, LOCAL_TIMESTAMP -> {
                TimeEncoding encoding = TimeEncoding.of(type);
                yield value -> value instanceof Timestamp time && isExact(time, encoding);
            }
            case UUID ->
                value -> value instanceof String text && UUID.matcher(text).matches();
            case CHAR, VARCHAR ->
                value -> value instanceof String text && text.codePointCount(0, text.length()) <= size;
            case INTERVAL, FIXED -> value -> value instanceof Bytes bytes && bytes.array().length == size;
            default -> null;
        };
    }

    private static boolean isExact(Timestamp time, TimeEncoding encoding) {
        try {
            long count = encoding.count(time);
            if (!encoding.days()) {
                return encoding.unitsPerMillisecond() > 1 || time.micros() == 0;
            }
            return (time.micros() == 0 && time.clockMillis() == count * Times.DAY_MILLIS)
                    || time.equals(Times.ofDay((int) count, false, time.zone()));
        } catch (ArithmeticException overflow) {
            return false;
        }
    }
}

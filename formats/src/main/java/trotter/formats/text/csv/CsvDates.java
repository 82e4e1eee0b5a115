package trotter.formats.text.csv;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.DatePattern;
import trotter.engine.text.DateTimeText;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.language.type.FileType;
import trotter.language.type.Type;
import trotter.language.value.Timestamp;

/** The dates of CSV files. Each has a day, a month and a year, unlike the prefixes of ISO 8601 that a cast takes. */
final class CsvDates {
    static final FileType DATE = FileType.of(FileType.Name.DATE);
    static final FileType LOCAL_TIME = FileType.of(FileType.Name.LOCAL_TIMESTAMP, 6);
    static final int DATE_LENGTH = 10;

    private static final Pattern ISO = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?) ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?|\\d{4}-\\d\\d-\\d\\d");

    /** The three parts of a date with what stands between them, and then the seconds and the half of the day. */
    private static final Pattern OTHER = Pattern.compile(
            "(\\d{4}|\\d\\d?)([-/. ])(\\d\\d?|[A-Za-z]{3,9})\\2(\\d{4}|\\d\\d?)( \\d\\d?:\\d\\d(:\\d\\d)?( [AP]M)?)?");

    /** When the year 1000 starts. A pattern reads a year of two digits as one long before it. */
    private static final long FIRST_MILLIS = -30_610_224_000_000L;

    private CsvDates() {}

    static boolean isDate(Type type) {
        return type instanceof FileType stored && stored.name() == FileType.Name.DATE;
    }

    /** Whether text starts with a date in any form that is known here, be it ambiguous. */
    static boolean looksLikeDate(String text) {
        Matcher parts = OTHER.matcher(text);
        // Three short numbers with points are more often a version.
        return parts.lookingAt()
                && !text.matches("\\d\\d?\\.\\d\\d?\\.\\d{1,3}([^ \\d].*)?")
                && !text.matches("[\\d ]*");
    }

    /** The patterns, other than ISO 8601, that may have written a value: two if its day and month could change places. */
    static List<String> patterns(String value) {
        Matcher parts = OTHER.matcher(value);
        if (!parts.matches()
                || ISO.matcher(value).matches()
                || parts.group(1).length() + parts.group(4).length() < 5) {
            return List.of();
        }
        String time = parts.group(5) == null
                ? ""
                : (parts.group(7) == null ? " HH:mm" : " hh:mm")
                        + (parts.group(6) == null ? "" : ":ss")
                        + (parts.group(7) == null ? "" : " a");
        String gap = parts.group(2);
        String month = Character.isLetter(parts.group(3).charAt(0)) ? "MMM" : "MM";
        if (gap.equals(" ") && month.equals("MM")) {
            return List.of();
        } else if (parts.group(1).length() == 4) {
            return List.of(String.join(gap, "yyyy", month, "dd") + time);
        }
        String dayFirst = String.join(gap, "dd", month, "yyyy") + time;
        return month.equals("MM") ? List.of(dayFirst, String.join(gap, "MM", "dd", "yyyy") + time) : List.of(dayFirst);
    }

    /** Reads each value by a pattern, or as ISO 8601 if there is none. All are then shown in one zone. */
    static Vector read(BytesVector text, @Nullable String pattern, DateTimeZone zone, BitSet misfits) {
        DatePattern format = pattern == null ? null : new DatePattern(pattern);
        byte[] data = text.data();
        long[] micros = new long[text.size()];
        boolean[] nulls = null;
        for (int row = 0; row < micros.length; row++) {
            int from = text.starts()[row];
            int to = from + text.lengths()[row];
            long time = format == null ? DateTimeText.usualMicros(data, from, to, zone) : DateTimeText.UNREAD;
            if (time == DateTimeText.UNREAD && from < to) {
                Timestamp other =
                        format == null ? readIso(text.stringAt(row), zone) : read(format, data, from, to, zone);
                time = other == null ? DateTimeText.UNREAD : other.epochMicros();
            }
            if (time != DateTimeText.UNREAD) {
                micros[row] = time;
            } else {
                nulls = nulls == null ? new boolean[micros.length] : nulls;
                nulls[row] = true;
                if (from < to) {
                    misfits.set(row);
                }
            }
        }
        return FixedPointVector.of(new Unit.Microsecond(zone), micros.length, micros, nulls);
    }

    private static @Nullable Timestamp read(DatePattern format, byte[] data, int from, int to, DateTimeZone zone) {
        try {
            Timestamp time = format.read(data, from, to, zone, false);
            return time.millis() < FIRST_MILLIS || !time.hasEpochMicros() ? null : time;
        } catch (IllegalArgumentException otherForm) {
            return null;
        }
    }

    private static @Nullable Timestamp readIso(String text, DateTimeZone zone) {
        Matcher parts = ISO.matcher(text);
        try {
            return parts.matches()
                    ? DateTimeText.parse(
                            parts.group(2) == null
                                    ? text
                                    : parts.group(1) + parts.group(2).replace("UTC", "Z"),
                            zone)
                    : null;
        } catch (IllegalArgumentException noSuchTime) {
            return null;
        }
    }
}

package trotter.engine.text;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.IllegalInstantException;
import org.joda.time.LocalDateTime;
import org.joda.time.chrono.ISOChronology;
import org.joda.time.format.DateTimeFormatter;
import org.joda.time.format.ISODateTimeFormat;
import org.jspecify.annotations.Nullable;
import trotter.language.value.Timestamp;

/** Reads and prints datetimes as ISO 8601 text. */
public final class DateTimeText {
    /** The most bytes that {@link #print} writes. */
    static final int LONGEST = 32;

    /** What {@link #usualMicros} gives for text of any other form. */
    public static final long UNREAD = DigitPattern.UNREAD;

    private static final int OFFSET_LENGTH = 6;
    private static final DigitPattern MILLIS = Objects.requireNonNull(DigitPattern.of("yyyy-MM-dd'T'HH:mm:ss.SSS"));
    private static final DigitPattern MICROS = Objects.requireNonNull(DigitPattern.of("yyyy-MM-dd'T'HH:mm:ss.SSSSSS"));
    private static final Pattern UNTIL_MICROS = Pattern.compile("[Tt]\\d+:\\d+:\\d+[.,]\\d{3}");

    private DateTimeText() {}

    /**
     * Takes any prefix of an ISO 8601 date and time, and a space for the {@code T}. A written offset is kept.
     *
     * @throws IllegalArgumentException if the text is no datetime
     */
    public static Timestamp parse(String text, DateTimeZone zone) {
        String iso = text.replace(' ', 'T');
        Timestamp time = parse(
                iso,
                ISODateTimeFormat.dateOptionalTimeParser()
                        .withOffsetParsed()
                        .withChronology(ISOChronology.getInstance(zone)));
        Matcher seconds = UNTIL_MICROS.matcher(iso);
        return seconds.find() ? time.withMicros(micros(iso, seconds.end(), 3)) : time;
    }

    /** The same for the usual forms, quickly. It gives null for any other text, and never an unlikely year. */
    public static @Nullable Timestamp parseUsual(byte[] data, int from, int to, DateTimeZone defaultZone) {
        int end = clockEnd(data, from, to);
        DateTimeZone zone = end == to ? defaultZone : offset(data, end, to);
        if (zone == null) {
            return null;
        }
        long micros = DigitPattern.instant(IsoClock.micros(data, from, end), zone);
        return micros == UNREAD ? null : Timestamp.ofMicros(micros, zone);
    }

    /** The same without the zone: microseconds since 1970, or {@link #UNREAD}. */
    public static long usualMicros(byte[] data, int from, int to, DateTimeZone defaultZone) {
        int end = clockEnd(data, from, to);
        DateTimeZone zone = end == to ? defaultZone : offset(data, end, to);
        return zone == null ? UNREAD : DigitPattern.instant(IsoClock.micros(data, from, end), zone);
    }

    /** Where the offset starts, or the text ends. */
    private static int clockEnd(byte[] data, int from, int to) {
        if (to - from <= IsoClock.DATE_LENGTH + OFFSET_LENGTH) {
            return to;
        } else if (data[to - OFFSET_LENGTH] == '+' || data[to - OFFSET_LENGTH] == '-') {
            return to - OFFSET_LENGTH;
        }
        return data[to - 1] == 'Z' ? to - 1 : data[to - 3] == '+' || data[to - 3] == '-' ? to - 3 : to;
    }

    /** Whether its year cannot be one that {@link #hasUnlikelyYear} doubts. */
    public static boolean hasUsualYear(Timestamp time) {
        return DigitPattern.canPrint(time);
    }

    /** Writes what {@link Timestamp#toString} gives, and returns where it ends, or -1 if the datetime is unusual. */
    static int print(Timestamp time, byte[] target, int start) {
        int offset = time.zone().getOffset(time.millis());
        if (!DigitPattern.canPrint(time) || offset % 60_000 != 0) {
            return -1;
        }
        DigitPattern pattern = time.micros() == 0 ? MILLIS : MICROS;
        pattern.print(time, target, start);
        int at = start + pattern.length();
        if (offset == 0) {
            target[at] = 'Z';
            return at + 1;
        }
        int minutes = Math.abs(offset) / 60_000;
        target[at++] = (byte) (offset < 0 ? '-' : '+');
        target[at++] = (byte) ('0' + minutes / 600);
        target[at++] = (byte) ('0' + minutes / 60 % 10);
        target[at++] = ':';
        target[at++] = (byte) ('0' + minutes % 60 / 10);
        target[at++] = (byte) ('0' + minutes % 10);
        return at;
    }

    /** The microseconds in up to so many digits that follow those of the milliseconds. */
    static int micros(String text, int from, int most) {
        int micros = 0;
        for (int at = from, place = 100; at < Math.min(text.length(), from + most); at++, place /= 10) {
            int digit = text.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                break;
            }
            micros += digit * place;
        }
        return micros;
    }

    /** The zone of {@code Z}, {@code +05} or {@code +05:30}; null for other text. */
    private static @Nullable DateTimeZone offset(byte[] data, int at, int to) {
        if (to - at == 1) {
            return DateTimeZone.UTC;
        }
        int hours = twoDigits(data, at + 1);
        int minutes = to - at < OFFSET_LENGTH ? 0 : data[at + 3] == ':' ? twoDigits(data, at + 4) : 100;
        return hours > 23 || minutes > 59
                ? null
                : DateTimeZone.forOffsetMillis((hours * 60 + minutes) * (data[at] == '-' ? -60_000 : 60_000));
    }

    /** It gives 100 for anything else. */
    private static int twoDigits(byte[] data, int at) {
        int tens = data[at] - '0';
        int ones = data[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? 100 : 10 * tens + ones;
    }

    /** Some zones move their clocks at midnight. Such a day still exists, and starts at its first moment. */
    static Timestamp parse(String text, DateTimeFormatter format) {
        try {
            return Timestamp.of(format.parseDateTime(text));
        } catch (IllegalInstantException skipped) {
            LocalDateTime local = format.parseLocalDateTime(text);
            DateTimeZone zone = format.getZone() != null
                    ? format.getZone()
                    : format.getChronology().getZone();
            DateTime start = local.toLocalDate().toDateTimeAtStartOfDay(zone);
            if (local.getMillisOfDay() != 0 || start.getMillisOfDay() == 0) {
                throw skipped;
            }
            return Timestamp.of(start);
        }
    }

    /**
     * Whether the parsed year is surely not what the text means. Digits alone, as in {@code 20240305}, parse as a year
     * far in the future, and {@code 03-08-24} as the year 3. A year written {@code 0003} is taken as meant.
     */
    public static boolean hasUnlikelyYear(String text, Timestamp time) {
        int year = time.toJoda().getYear();
        if (year > 9999) {
            return text.chars().allMatch(Character::isDigit);
        }
        return year >= 0 && year < 100 && !text.contains((year < 10 ? "000" : "00") + year);
    }
}

package trotter.engine.text;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Unit;
import trotter.language.value.Timestamp;

/**
 * A date pattern in which every part is a fixed number of digits, such as {@code yyyy-MM-dd HH:mm:ss}. It reads and prints
 * bytes as Joda does text, many times faster, and leaves to Joda whatever is unusual.
 */
final class DigitPattern {
    /** What {@link #read} gives for text that it leaves to Joda. */
    static final long UNREAD = Long.MIN_VALUE;

    /** The letter of each part, from the year to the fraction of a second. */
    private static final String LETTERS = "yMdHmsS";

    private static final int FRACTION = LETTERS.indexOf('S');
    private static final int MICRO_DIGITS = 6;
    private static final long DAY_MILLIS = 86_400_000;

    /** The milliseconds at which the years 101 and 9999 start. */
    private static final long FIRST_MILLIS = -58_979_923_200_000L;

    private static final long LAST_MILLIS = 253_370_764_800_000L;

    /** The text, with zeros for digits. */
    private final byte[] template;

    private final int[] starts;

    /** Zero for a part that is absent. Digits past the microsecond do not count. */
    private final int[] widths;

    /** The microseconds in the fraction's last digit. */
    private final int fractionUnit;

    private DigitPattern(byte[] template, int[] starts, int[] widths) {
        this.template = template;
        this.starts = starts;
        this.widths = widths;
        fractionUnit = (int) Unit.Decimal.powerOfTen(MICRO_DIGITS - widths[FRACTION]);
    }

    /** Null if the pattern, which Joda accepts, has anything else. */
    static @Nullable DigitPattern of(String pattern) {
        StringBuilder template = new StringBuilder();
        int[] starts = new int[LETTERS.length()];
        int[] widths = new int[LETTERS.length()];
        for (int at = 0, end; at < pattern.length(); at = end) {
            char letter = pattern.charAt(at);
            int part = LETTERS.indexOf(letter == 'Y' ? 'y' : letter);
            end = at + 1;
            if (pattern.startsWith("'T'", at) && !pattern.startsWith("'T''", at)) {
                template.append('T');
                end = at + 3;
            } else if (" -/:.,_".indexOf(letter) >= 0) {
                template.append(letter);
            } else {
                while (end < pattern.length() && pattern.charAt(end) == letter) {
                    end++;
                }
                int width = end - at;
                if (part < 0 || widths[part] > 0 || (part == FRACTION ? width > 9 : width != (part == 0 ? 4 : 2))) {
                    return null;
                }
                starts[part] = template.length();
                widths[part] = Math.min(width, MICRO_DIGITS);
                template.append("0".repeat(width));
            }
        }
        return new DigitPattern(template.toString().getBytes(StandardCharsets.US_ASCII), starts, widths);
    }

    int length() {
        return template.length;
    }

    /** Microseconds since 1970, or {@link #UNREAD}. The text must have a whole date. */
    long read(byte[] data, int from, int to, DateTimeZone zone) {
        if (to - from != template.length || !matches(data, from)) {
            return UNREAD;
        }
        int year = number(0, data, from);
        int month = number(1, data, from);
        int day = number(2, data, from);
        int hour = number(3, data, from);
        int minute = number(4, data, from);
        int second = number(5, data, from);
        if (year < 100
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))
                || hour > 23
                || minute > 59
                || second > 59) {
            return UNREAD;
        }
        long clock =
                LocalDate.of(year, month, day).toEpochDay() * DAY_MILLIS + (hour * 3600 + minute * 60 + second) * 1000L;
        return instant(clock * 1000 + (long) number(FRACTION, data, from) * fractionUnit, zone);
    }

    /** The microseconds since 1970 at which a zone's clocks show a time. It is {@link #UNREAD} if they skip it, or it is. */
    static long instant(long clockMicros, DateTimeZone zone) {
        if (clockMicros == UNREAD) {
            return UNREAD;
        } else if (zone.isFixed()) {
            return clockMicros - zone.getOffset(0L) * 1000L;
        }
        long clock = Math.floorDiv(clockMicros, 1000);
        int offset = zone.getOffsetFromLocal(clock);
        return offset == zone.getOffset(clock - offset) ? clockMicros - offset * 1000L : UNREAD;
    }

    /** Whether its year is from 100 to 9999 in any zone. */
    static boolean canPrint(Timestamp time) {
        return time.millis() >= FIRST_MILLIS && time.millis() < LAST_MILLIS;
    }

    /** Writes {@link #length} bytes. */
    void print(Timestamp time, byte[] target, int at) {
        long clock = time.clockMillis();
        long day = Math.floorDiv(clock, DAY_MILLIS);
        int millis = (int) (clock - day * DAY_MILLIS);
        LocalDate date = LocalDate.ofEpochDay(day);
        System.arraycopy(template, 0, target, at, template.length);
        put(0, date.getYear(), target, at);
        put(1, date.getMonthValue(), target, at);
        put(2, date.getDayOfMonth(), target, at);
        if (widths[3] + widths[4] + widths[5] + widths[FRACTION] == 0) {
            return;
        }
        put(3, millis / 3_600_000, target, at);
        put(4, millis / 60_000 % 60, target, at);
        put(5, millis / 1000 % 60, target, at);
        put(FRACTION, (millis % 1000 * 1000 + time.micros()) / fractionUnit, target, at);
    }

    private boolean matches(byte[] data, int from) {
        for (int i = 0; i < template.length; i++) {
            int above = data[from + i] - template[i];
            if (above < 0 || above > (template[i] == '0' ? 9 : 0)) {
                return false;
            }
        }
        return true;
    }

    /** Most parts have two digits, for which a loop would cost more than the work. */
    private int number(int part, byte[] data, int from) {
        int at = from + starts[part];
        int width = widths[part];
        if (width == 2 || width == 4) {
            return width == 2 ? pair(data, at) : 100 * pair(data, at) + pair(data, at + 2);
        }
        int number = 0;
        for (int i = 0; i < width; i++) {
            number = 10 * number + data[at + i] - '0';
        }
        return number;
    }

    private static int pair(byte[] data, int at) {
        return 10 * (data[at] - '0') + data[at + 1] - '0';
    }

    private void put(int part, int number, byte[] target, int from) {
        int at = from + starts[part];
        int width = widths[part];
        if (width == 2) {
            putPair(number, target, at);
        } else if (width == 4) {
            putPair(number / 100, target, at);
            putPair(number % 100, target, at + 2);
        } else {
            for (int i = width - 1, rest = number; i >= 0; i--, rest /= 10) {
                target[at + i] = (byte) ('0' + rest % 10);
            }
        }
    }

    private static void putPair(int number, byte[] target, int at) {
        target[at] = (byte) ('0' + number / 10);
        target[at + 1] = (byte) ('0' + number % 10);
    }
}

package trotter.engine.text;

import java.time.Month;
import java.time.Year;
import trotter.engine.vector.Words;

/** Reads {@code 2024-03-05T07:08:09.123456} eight bytes at a time. It may end after any part from the day on. */
final class IsoClock {
    static final int DATE_LENGTH = 10;

    private static final int SECONDS_LENGTH = 19;
    private static final int LONGEST = 29;
    private static final long DAYS_BEFORE_1970 = 719_468;

    /** {@code 0000-00-}, {@code 00T00:00}, {@code :00.0000} and {@code 00000000}. XOR with them leaves the digits. */
    private static final long DATE = 0x2D30302D30303030L;

    private static final long TIME = 0x30303A3030543030L;
    private static final long SECONDS = 0x303030302E30303AL;
    private static final long ZEROS = 0x3030303030303030L;

    /** Added to those words, these set the high bit of a digit above 9, and of any sign that differs. */
    private static final long DATE_LIMITS = 0x7F76767F76767676L;

    private static final long TIME_LIMITS = 0x76767F76767F7676L;
    private static final long SECONDS_LIMITS = 0x767676767F76767FL;
    private static final long DIGIT_LIMITS = 0x7676767676767676L;

    /** What a space in place of the {@code T} leaves. */
    private static final long SPACE = (long) ('T' ^ ' ') << 16;

    /** A bit for each length at which a part ends. */
    private static final int LENGTHS = 1 << DATE_LENGTH | 1 << 13 | 1 << 16 | 1 << SECONDS_LENGTH | -1 << 21;

    private IsoClock() {}

    /** Microseconds since the clock showed 1970, or {@link DigitPattern#UNREAD} for any other text or a year before 100. */
    static long micros(byte[] data, int from, int to) {
        int length = to - from;
        if (length > LONGEST || (LENGTHS >>> length & 1) == 0) {
            return DigitPattern.UNREAD;
        }
        long date = Words.read(data, from) ^ DATE;
        long time = digits(data, from + 8, length - 8, TIME);
        time ^= (time & 0xFF0000) == SPACE ? SPACE : 0;
        long seconds = digits(data, from + 16, length - 16, SECONDS);
        long rest = length > 24 ? digits(data, from + 24, length - 24, ZEROS) : 0;
        long excess = date | (date + DATE_LIMITS) | time | (time + TIME_LIMITS);
        excess |= seconds | (seconds + SECONDS_LIMITS) | rest | (rest + DIGIT_LIMITS);
        int year = 100 * pair(date, 0) + pair(date, 2);
        int month = pair(date, 5);
        int day = pair(time, 0);
        int hour = pair(time, 3);
        int minute = pair(time, 6);
        int second = pair(seconds, 1);
        int room = (year - 100) | (month - 1) | (12 - month) | (day - 1) | (23 - hour) | (59 - minute) | (59 - second);
        if ((excess & Utf8.HIGH_BITS) != 0
                || room < 0
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return DigitPattern.UNREAD;
        }
        long wholeSeconds = epochDay(year, month, day) * 86_400 + hour * 3600L + minute * 60L + second;
        return wholeSeconds * 1_000_000 + pair(seconds, 4) * 10_000L + pair(seconds, 6) * 100L + pair(rest, 0);
    }

    /** The parts that the text lacks are zero. */
    private static long digits(byte[] data, int at, int length, long template) {
        return Words.readUpTo(data, at, length) ^ (template & Words.lowBytes(length));
    }

    private static int pair(long digits, int at) {
        int both = (int) (digits >>> (8 * at));
        return 10 * (both & 0xFF) + (both >>> 8 & 0xFF);
    }

    /** Counts from March, so that a leap day is the last of its year. */
    private static long epochDay(int year, int month, int day) {
        int early = (month - 3) >>> 31;
        int years = year - early;
        int days = (153 * (month - 3 + 12 * early) + 2) / 5 + day - 1;
        return years * 365L + years / 4 - years / 100 + years / 400 + days - DAYS_BEFORE_1970;
    }
}

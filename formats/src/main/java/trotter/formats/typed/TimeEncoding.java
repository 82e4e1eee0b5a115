package trotter.formats.typed;

import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.language.type.FileType;
import trotter.language.value.Timestamp;

/** How a date or timestamp counts time. */
public record TimeEncoding(long unitsPerMillisecond, boolean days, boolean local) {
    /** The first millisecond that nanoseconds reach, which they do only in part. */
    private static final long FIRST_NANO_MILLIS = Math.floorDiv(Long.MIN_VALUE, 1_000_000);

    public static TimeEncoding of(FileType type) {
        boolean days = type.name() == FileType.Name.DATE;
        return new TimeEncoding(
                type.size() == 9 ? 1_000_000 : type.size() == 3 ? 1 : 1000,
                days,
                days || type.name() == FileType.Name.LOCAL_TIMESTAMP);
    }

    /** Null for an infinite value. */
    public @Nullable Timestamp read(long count, SparkCalendar calendar, DateTimeZone zone) {
        if (days) {
            return Times.ofDay((int) count, calendar.legacy(), zone);
        } else if (Times.isInfinite(count)) {
            return null;
        }
        long millis = Math.floorDiv(count, unitsPerMillisecond);
        Timestamp time = local
                ? Times.onClock(millis, zone)
                : calendar.legacy() ? calendar.rebased(millis, zone) : Timestamp.ofMillis(millis, zone);
        return time.withMicros(Times.micros(count, unitsPerMillisecond));
    }

    /** @throws ArithmeticException if the count overflows */
    public long count(Timestamp time) {
        long millis = local ? time.clockMillis() : time.millis();
        long fraction = time.micros() * unitsPerMillisecond / 1000;
        if (days) {
            return Math.toIntExact(Math.floorDiv(millis, Times.DAY_MILLIS));
        } else if (millis == FIRST_NANO_MILLIS && unitsPerMillisecond == 1_000_000) {
            // The least timestamp of pandas was rounded down to a microsecond that lies out of reach.
            return Long.MIN_VALUE + Math.max(2, fraction - Math.floorMod(Long.MIN_VALUE, 1_000_000));
        }
        return Math.addExact(Math.multiplyExact(millis, unitsPerMillisecond), fraction);
    }
}

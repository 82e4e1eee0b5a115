package trotter.language.value;

import java.io.Serializable;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;

/**
 * A datetime: an instant to the microsecond, and the zone in which it is shown. It has all the years of Joda's DateTime,
 * which stops at the millisecond.
 *
 * @param millis since 1970, rounded down
 * @param micros within that millisecond, from 0 to 999
 */
public record Timestamp(long millis, int micros, DateTimeZone zone) implements Serializable {
    public static Timestamp of(DateTime time) {
        return ofMillis(time.getMillis(), time.getZone());
    }

    public static Timestamp ofMillis(long millis, DateTimeZone zone) {
        return new Timestamp(millis, 0, zone);
    }

    public static Timestamp ofMicros(long sinceEpoch, DateTimeZone zone) {
        long millis = Math.floorDiv(sinceEpoch, 1000);
        return new Timestamp(millis, (int) (sinceEpoch - millis * 1000), zone);
    }

    public Timestamp withMicros(int withinMillisecond) {
        return new Timestamp(millis, withinMillisecond, zone);
    }

    /** Without the microseconds. */
    public DateTime toJoda() {
        return new DateTime(millis, zone);
    }

    /** Microseconds since 1970. They wrap around unless {@link #hasEpochMicros}. */
    public long epochMicros() {
        return millis * 1000 + micros;
    }

    /** Whether it is within about 292,000 years of 1970. */
    public boolean hasEpochMicros() {
        return Math.floorDiv(epochMicros(), 1000) == millis;
    }

    /** What a clock in its zone shows, in milliseconds since that showed 1970. */
    public long clockMillis() {
        return zone.convertUTCToLocal(millis);
    }

    /** Compares the instants, whatever the zones. */
    public int compareInstant(Timestamp other) {
        return millis != other.millis ? Long.compare(millis, other.millis) : Integer.compare(micros, other.micros);
    }

    /** ISO 8601, with three digits after the second, or six if it needs them. */
    @Override
    public String toString() {
        String text = toJoda().toString();
        if (micros == 0) {
            return text;
        }
        int end = text.indexOf('.') + 4;
        return text.substring(0, end) + Integer.toString(1000 + micros).substring(1) + text.substring(end);
    }
}

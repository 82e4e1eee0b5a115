package trotter.formats.typed;

import java.time.LocalDate;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.JulianChronology;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.language.value.Timestamp;

/** Datetimes from files. A clock time is what a clock shows, counted in milliseconds as if the clock were in UTC. */
public final class Times {
    public static final long DAY_MILLIS = 86_400_000;
    /** 15 October 1582. Java's old classes, and so many writers, count earlier days in the Julian calendar. */
    public static final long FIRST_GREGORIAN_DAY = -141_427;

    /** The number of 1 January 1970 among the days that astronomers count, as Parquet's INT96 does. */
    public static final long JULIAN_EPOCH_DAY = 2_440_588;

    private Times() {}
    /**
     * The moment at which clocks in the zone show a clock time. One that they skipped keeps the offset from before, so that
     * it still shows, and is stored as, the same time.
     */
    public static Timestamp onClock(long millis, DateTimeZone zone) {
        long moment = zone.convertLocalToUTC(millis, false);
        int offset = (int) (millis - moment);
        return Timestamp.ofMillis(
                moment, zone.getOffset(moment) == offset ? zone : DateTimeZone.forOffsetMillis(offset));
    }

    /** The start of a day, or null for the extreme values, which stand for infinity. */
    public static @Nullable Timestamp ofDay(int day, boolean julian, DateTimeZone zone) {
        if (day == Integer.MAX_VALUE || day <= -Integer.MAX_VALUE) {
            return null;
        }
        long clock = julian ? fromJulian(day * DAY_MILLIS) : day * DAY_MILLIS;
        Timestamp start = onClock(clock, zone);
        // A day whose midnight was skipped starts at its first moment, unless the whole day was.
        return start.zone() != zone && zone.convertUTCToLocal(start.millis()) - clock < DAY_MILLIS
                ? Timestamp.ofMillis(start.millis(), zone)
                : start;
    }

    /**
     * Converts a column of moments or clock times in one loop. It gives null if they must go one by one, as they must if any is
     * far from 1970 or infinite, or if clocks in the zone ever change.
     */
    public static @Nullable Vector unboxed(
            NumberVector stored, long microsPerUnit, boolean onClock, DateTimeZone zone) {
        NumberVector micros = onClock && !zone.isFixed()
                ? null
                : stored.scaled(microsPerUnit, onClock ? -1000L * zone.getOffset(0) : 0);
        return micros == null ? null : new FixedPointVector(new Unit.Microsecond(zone), micros);
    }

    /** The microseconds within the millisecond, of a timestamp in any unit. */
    public static int micros(long timestamp, long unitsPerMillisecond) {
        return (int) (Math.floorMod(timestamp, unitsPerMillisecond) * 1000 / unitsPerMillisecond);
    }

    /** Whether a stored timestamp, in any unit, is one of the extreme values that stand for infinity. */
    public static boolean isInfinite(long timestamp) {
        return timestamp == Long.MAX_VALUE || timestamp <= -Long.MAX_VALUE;
    }

    /**
     * The clock time that has the same year, month and day in Pig's calendar as this one has in a writer's that is Julian
     * before 1582. A leap day that Pig's calendar lacks becomes 1 March, as in Spark.
     */
    public static long fromJulian(long millis) {
        if (millis >= FIRST_GREGORIAN_DAY * DAY_MILLIS) {
            return millis;
        }
        DateTime julian = new DateTime(millis, JulianChronology.getInstanceUTC());
        // The Julian calendar has no year 0.
        int year = julian.getYear() < 0 ? julian.getYear() + 1 : julian.getYear();
        long day = LocalDate.of(year, julian.getMonthOfYear(), 1).toEpochDay() + julian.getDayOfMonth() - 1;
        return day * DAY_MILLIS + julian.getMillisOfDay();
    }
}

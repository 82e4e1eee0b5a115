package trotter.engine.builtin.datetime;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import org.joda.time.Chronology;
import org.joda.time.DateTime;
import org.joda.time.DateTimeField;
import org.joda.time.Months;
import org.joda.time.Period;
import org.joda.time.Years;
import org.joda.time.chrono.ISOChronology;
import trotter.engine.builtin.call.Compiled;
import trotter.engine.builtin.call.Slice;
import trotter.generator.Builtin;
import trotter.generator.PerCall;
import trotter.language.value.Timestamp;

/** Functions that move a datetime, or measure from one to another. */
final class DateArithmetic {
    private DateArithmetic() {}

    @Builtin(
            name = "AddDuration",
            mayFail = true,
            doc =
                    "A datetime moved on by an ISO 8601 duration: years first, then months and so on, keeping the day within its month. Across a clock change `P1D` differs from `PT24H`.",
            example = "AddDuration(ToDate('2024-01-31'), 'P1M')",
            gives = "2024-02-29T00:00:00.000Z")
    static Timestamp add(Timestamp time, Slice duration, Periods periods) {
        return move(time, periods.of(duration), 1);
    }

    @Builtin(
            name = "SubtractDuration",
            mayFail = true,
            doc = "A datetime moved back by an ISO 8601 duration.",
            example = "SubtractDuration(ToDate('2024-03-01'), 'PT90M')",
            gives = "2024-02-29T22:30:00.000Z")
    static Timestamp subtract(Timestamp time, Slice duration, Periods periods) {
        return move(time, periods.of(duration), -1);
    }

    @Builtin(
            name = "DATE_TRUNC",
            addition = true,
            mayFail = true,
            doc =
                    "The start of the `year`, `quarter`, `month`, `week`, `day`, `hour`, `minute` or `second` that a datetime is in, in its own zone. A week starts on Monday.",
            example = "DATE_TRUNC('month', ToDate('2024-03-10T07:08:09'))",
            gives = "2024-03-01T00:00:00.000Z")
    static Timestamp truncate(Slice unit, Timestamp time, Truncations truncations) {
        long clock = time.clockMillis();
        Truncation truncation = truncations.of(unit);
        long start = truncation.start().applyAsLong(clock);
        // An hour that the clocks repeat is two hours, so there the time keeps its offset. A day has only one start.
        return Timestamp.ofMillis(
                truncation.withinDay()
                        ? time.zone().convertLocalToUTC(start, false, time.millis())
                        : time.zone().convertLocalToUTC(start, false),
                time.zone());
    }

    @Builtin(
            name = "YearsBetween",
            doc = "Whole calendar years from the second datetime to the first, in the zone of the second.",
            example = "YearsBetween(ToDate('2024-03-04'), ToDate('2020-03-05'))",
            gives = "3")
    static long years(Timestamp later, Timestamp earlier) {
        return Years.yearsBetween(earlier.toJoda(), towards(later, earlier)).getYears();
    }

    @Builtin(
            name = "MonthsBetween",
            mayFail = true,
            doc = "Whole calendar months from the second datetime to the first, in the zone of the second.",
            example = "MonthsBetween(ToDate('2024-02-29'), ToDate('2024-01-31'))",
            gives = "1")
    static long months(Timestamp later, Timestamp earlier) {
        return Months.monthsBetween(earlier.toJoda(), towards(later, earlier)).getMonths();
    }

    @Builtin(
            name = "WeeksBetween",
            doc = "The first datetime minus the second, in whole weeks.",
            example = "WeeksBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "1")
    static long weeks(Timestamp later, Timestamp earlier) {
        return days(later, earlier) / 7;
    }

    @Builtin(
            name = "DaysBetween",
            doc = "The first datetime minus the second, in whole days of 24 hours.",
            example = "DaysBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "9")
    static long days(Timestamp later, Timestamp earlier) {
        return TimeUnit.MILLISECONDS.toDays(milliseconds(later, earlier));
    }

    @Builtin(
            name = "HoursBetween",
            doc = "The first datetime minus the second, in whole hours.",
            example = "HoursBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "216")
    static long hours(Timestamp later, Timestamp earlier) {
        return TimeUnit.MILLISECONDS.toHours(milliseconds(later, earlier));
    }

    @Builtin(
            name = "MinutesBetween",
            doc = "The first datetime minus the second, in whole minutes.",
            example = "MinutesBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "12960")
    static long minutes(Timestamp later, Timestamp earlier) {
        return TimeUnit.MILLISECONDS.toMinutes(milliseconds(later, earlier));
    }

    @Builtin(
            name = "SecondsBetween",
            doc = "The first datetime minus the second, in whole seconds.",
            example = "SecondsBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "777600")
    static long seconds(Timestamp later, Timestamp earlier) {
        return TimeUnit.MILLISECONDS.toSeconds(milliseconds(later, earlier));
    }

    @Builtin(
            name = "MilliSecondsBetween",
            doc = "The first datetime minus the second, in whole milliseconds.",
            example = "MilliSecondsBetween(ToDate(1500L), ToDate(2000L))",
            gives = "-500")
    static long milliseconds(Timestamp later, Timestamp earlier) {
        long whole = later.millis() - earlier.millis();
        int rest = Integer.signum(later.micros() - earlier.micros());
        return Long.signum(whole) == -rest ? whole + rest : whole;
    }

    private static Timestamp move(Timestamp time, Period period, int direction) {
        long millis = ISOChronology.getInstance(time.zone()).add(period, time.millis(), direction);
        return new Timestamp(millis, time.micros(), time.zone());
    }

    /** The later datetime, less the part of a millisecond by which it is further from the earlier one. */
    private static DateTime towards(Timestamp later, Timestamp earlier) {
        return new DateTime(earlier.millis() + milliseconds(later, earlier), later.zone());
    }

    /** @param start takes what a clock shows to the start of its unit */
    record Truncation(LongUnaryOperator start, boolean withinDay) {}

    @PerCall
    static final class Truncations extends Compiled<Truncation> {
        @Override
        protected Truncation compile(String unit) {
            Chronology clock = ISOChronology.getInstanceUTC();
            DateTimeField month = clock.monthOfYear();
            return switch (unit.toLowerCase(Locale.ROOT)) {
                case "year" -> new Truncation(clock.year()::roundFloor, false);
                case "quarter" ->
                    new Truncation(time -> month.add(month.roundFloor(time), -((month.get(time) - 1) % 3)), false);
                case "month" -> new Truncation(month::roundFloor, false);
                case "week" -> new Truncation(clock.weekOfWeekyear()::roundFloor, false);
                case "day" -> new Truncation(clock.dayOfMonth()::roundFloor, false);
                case "hour" -> new Truncation(clock.hourOfDay()::roundFloor, true);
                case "minute" -> new Truncation(clock.minuteOfHour()::roundFloor, true);
                case "second" -> new Truncation(clock.secondOfMinute()::roundFloor, true);
                default ->
                    throw new IllegalArgumentException(
                            "'" + unit + "' is no unit; write year, quarter, month, week, day, hour, minute or second");
            };
        }
    }

    @PerCall
    static final class Periods extends Compiled<Period> {
        @Override
        protected Period compile(String duration) {
            try {
                return Period.parse(duration);
            } catch (IllegalArgumentException malformed) {
                throw new IllegalArgumentException(
                        "'" + duration
                                + "' is no ISO 8601 duration; write P1Y2M3D for parts of a date and PT4H5M6S for parts of a time",
                        malformed);
            }
        }
    }
}

package trotter.engine.builtin.datetime;

import java.util.concurrent.TimeUnit;
import org.joda.time.DateTime;
import org.joda.time.Months;
import org.joda.time.Period;
import org.joda.time.Years;
import trotter.engine.builtin.call.Compiled;
import trotter.engine.builtin.call.Slice;
import trotter.generator.Builtin;
import trotter.generator.PerCall;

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
    static DateTime add(DateTime time, Slice duration, Periods periods) {
        return time.plus(periods.of(duration));
    }

    @Builtin(
            name = "SubtractDuration",
            mayFail = true,
            doc = "A datetime moved back by an ISO 8601 duration.",
            example = "SubtractDuration(ToDate('2024-03-01'), 'PT90M')",
            gives = "2024-02-29T22:30:00.000Z")
    static DateTime subtract(DateTime time, Slice duration, Periods periods) {
        return time.minus(periods.of(duration));
    }

    @Builtin(
            name = "YearsBetween",
            doc = "Whole calendar years from the second datetime to the first, in the zone of the second.",
            example = "YearsBetween(ToDate('2024-03-04'), ToDate('2020-03-05'))",
            gives = "3")
    static long years(DateTime later, DateTime earlier) {
        return Years.yearsBetween(earlier, later).getYears();
    }

    @Builtin(
            name = "MonthsBetween",
            mayFail = true,
            doc = "Whole calendar months from the second datetime to the first, in the zone of the second.",
            example = "MonthsBetween(ToDate('2024-02-29'), ToDate('2024-01-31'))",
            gives = "1")
    static long months(DateTime later, DateTime earlier) {
        return Months.monthsBetween(earlier, later).getMonths();
    }

    @Builtin(
            name = "WeeksBetween",
            doc = "The first datetime minus the second, in whole weeks.",
            example = "WeeksBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "1")
    static long weeks(DateTime later, DateTime earlier) {
        return days(later, earlier) / 7;
    }

    @Builtin(
            name = "DaysBetween",
            doc = "The first datetime minus the second, in whole days of 24 hours.",
            example = "DaysBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "9")
    static long days(DateTime later, DateTime earlier) {
        return TimeUnit.MILLISECONDS.toDays(milliseconds(later, earlier));
    }

    @Builtin(
            name = "HoursBetween",
            doc = "The first datetime minus the second, in whole hours.",
            example = "HoursBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "216")
    static long hours(DateTime later, DateTime earlier) {
        return TimeUnit.MILLISECONDS.toHours(milliseconds(later, earlier));
    }

    @Builtin(
            name = "MinutesBetween",
            doc = "The first datetime minus the second, in whole minutes.",
            example = "MinutesBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "12960")
    static long minutes(DateTime later, DateTime earlier) {
        return TimeUnit.MILLISECONDS.toMinutes(milliseconds(later, earlier));
    }

    @Builtin(
            name = "SecondsBetween",
            doc = "The first datetime minus the second, in whole seconds.",
            example = "SecondsBetween(ToDate('2024-03-10'), ToDate('2024-03-01'))",
            gives = "777600")
    static long seconds(DateTime later, DateTime earlier) {
        return TimeUnit.MILLISECONDS.toSeconds(milliseconds(later, earlier));
    }

    @Builtin(
            name = "MilliSecondsBetween",
            doc = "The first datetime minus the second, in milliseconds.",
            example = "MilliSecondsBetween(ToDate(1500L), ToDate(2000L))",
            gives = "-500")
    static long milliseconds(DateTime later, DateTime earlier) {
        return later.getMillis() - earlier.getMillis();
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

package trotter.engine.builtin.datetime;

import org.joda.time.Chronology;
import org.joda.time.chrono.ISOChronology;
import trotter.generator.Builtin;
import trotter.language.value.Timestamp;

/** The parts of a datetime, in its own zone. */
final class DateParts {
    private static final Chronology CLOCK = ISOChronology.getInstanceUTC();

    private DateParts() {}

    @Builtin(
            name = "GetYear",
            doc = "The year.",
            example = "GetYear(ToDate('2024-12-30T07:08:09.045'))",
            gives = "2024")
    static int year(Timestamp time) {
        return CLOCK.year().get(time.clockMillis());
    }

    @Builtin(
            name = "GetMonth",
            doc = "The month, from 1.",
            example = "GetMonth(ToDate('2024-12-30T07:08:09.045'))",
            gives = "12")
    static int month(Timestamp time) {
        return CLOCK.monthOfYear().get(time.clockMillis());
    }

    @Builtin(
            name = "GetDay",
            doc = "The day of the month.",
            example = "GetDay(ToDate('2024-12-30T07:08:09.045'))",
            gives = "30")
    static int day(Timestamp time) {
        return CLOCK.dayOfMonth().get(time.clockMillis());
    }

    @Builtin(
            name = "GetDayOfWeek",
            addition = true,
            doc = "The day of the week, from 1 for Monday to 7 for Sunday.",
            example = "GetDayOfWeek(ToDate('2024-12-30T07:08:09.045'))",
            gives = "1")
    static int dayOfWeek(Timestamp time) {
        return CLOCK.dayOfWeek().get(time.clockMillis());
    }

    @Builtin(
            name = "GetHour",
            doc = "The hour, from 0 to 23, in the value's own zone.",
            example = "GetHour(ToDate('2024-12-30T07:08:09.045'))",
            gives = "7")
    static int hour(Timestamp time) {
        return CLOCK.hourOfDay().get(time.clockMillis());
    }

    @Builtin(
            name = "GetMinute",
            doc = "The minute.",
            example = "GetMinute(ToDate('2024-12-30T07:08:09.045'))",
            gives = "8")
    static int minute(Timestamp time) {
        return CLOCK.minuteOfHour().get(time.clockMillis());
    }

    @Builtin(
            name = "GetSecond",
            doc = "The second.",
            example = "GetSecond(ToDate('2024-12-30T07:08:09.045'))",
            gives = "9")
    static int second(Timestamp time) {
        return CLOCK.secondOfMinute().get(time.clockMillis());
    }

    @Builtin(
            name = "GetMilliSecond",
            doc = "The millisecond.",
            example = "GetMilliSecond(ToDate('2024-12-30T07:08:09.045'))",
            gives = "45")
    static int millisecond(Timestamp time) {
        return CLOCK.millisOfSecond().get(time.clockMillis());
    }

    @Builtin(
            name = "GetWeek",
            doc = "The ISO week, which starts on Monday.",
            example = "GetWeek(ToDate('2024-12-30T07:08:09.045'))",
            gives = "1")
    static int week(Timestamp time) {
        return CLOCK.weekOfWeekyear().get(time.clockMillis());
    }

    @Builtin(
            name = "GetWeekYear",
            doc = "The year to which the ISO week belongs.",
            example = "GetWeekYear(ToDate('2024-12-30T07:08:09.045'))",
            gives = "2025")
    static int weekYear(Timestamp time) {
        return CLOCK.weekyear().get(time.clockMillis());
    }
}

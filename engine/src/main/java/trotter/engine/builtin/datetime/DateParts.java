package trotter.engine.builtin.datetime;

import org.joda.time.DateTime;
import trotter.generator.Builtin;

/** The parts of a datetime, in its own zone. */
final class DateParts {
    private DateParts() {}

    @Builtin(
            name = "GetYear",
            doc = "The year.",
            example = "GetYear(ToDate('2024-12-30T07:08:09.045'))",
            gives = "2024")
    static int year(DateTime time) {
        return time.getYear();
    }

    @Builtin(
            name = "GetMonth",
            doc = "The month, from 1.",
            example = "GetMonth(ToDate('2024-12-30T07:08:09.045'))",
            gives = "12")
    static int month(DateTime time) {
        return time.getMonthOfYear();
    }

    @Builtin(
            name = "GetDay",
            doc = "The day of the month.",
            example = "GetDay(ToDate('2024-12-30T07:08:09.045'))",
            gives = "30")
    static int day(DateTime time) {
        return time.getDayOfMonth();
    }

    @Builtin(
            name = "GetHour",
            doc = "The hour, from 0 to 23, in the value's own zone.",
            example = "GetHour(ToDate('2024-12-30T07:08:09.045'))",
            gives = "7")
    static int hour(DateTime time) {
        return time.getHourOfDay();
    }

    @Builtin(
            name = "GetMinute",
            doc = "The minute.",
            example = "GetMinute(ToDate('2024-12-30T07:08:09.045'))",
            gives = "8")
    static int minute(DateTime time) {
        return time.getMinuteOfHour();
    }

    @Builtin(
            name = "GetSecond",
            doc = "The second.",
            example = "GetSecond(ToDate('2024-12-30T07:08:09.045'))",
            gives = "9")
    static int second(DateTime time) {
        return time.getSecondOfMinute();
    }

    @Builtin(
            name = "GetMilliSecond",
            doc = "The millisecond.",
            example = "GetMilliSecond(ToDate('2024-12-30T07:08:09.045'))",
            gives = "45")
    static int millisecond(DateTime time) {
        return time.getMillisOfSecond();
    }

    @Builtin(
            name = "GetWeek",
            doc = "The ISO week, which starts on Monday.",
            example = "GetWeek(ToDate('2024-12-30T07:08:09.045'))",
            gives = "1")
    static int week(DateTime time) {
        return time.getWeekOfWeekyear();
    }

    @Builtin(
            name = "GetWeekYear",
            doc = "The year to which the ISO week belongs.",
            example = "GetWeekYear(ToDate('2024-12-30T07:08:09.045'))",
            gives = "2025")
    static int weekYear(DateTime time) {
        return time.getWeekyear();
    }
}

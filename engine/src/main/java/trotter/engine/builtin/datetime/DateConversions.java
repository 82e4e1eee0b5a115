package trotter.engine.builtin.datetime;

import java.util.Objects;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.ISOChronology;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Compiled;
import trotter.engine.builtin.call.Slice;
import trotter.engine.text.DateTimeText;
import trotter.generator.Builtin;
import trotter.generator.PerCall;
import trotter.language.pattern.DatePatterns;
import trotter.language.setting.Setting;

/** Functions that make a datetime, or turn one into text or a number. */
final class DateConversions {
    private DateConversions() {}

    @Builtin(
            name = "ToDate",
            doc = "A datetime from milliseconds since 1970, from ISO 8601 text, or from text in a pattern.",
            example = "ToDate(86400000L)",
            gives = "1970-01-02T00:00:00.000Z")
    static DateTime fromMilliseconds(long milliseconds, CallSite site) {
        return new DateTime(milliseconds, site.zone());
    }

    @Builtin(
            name = "ToDate",
            also = "ToDateISO",
            mayFail = true,
            doc = "ISO text may stop after any part, and keeps its offset.",
            example = "ToDate('2024-03-05 07:08+05:30')",
            gives = "2024-03-05T07:08:00.000+05:30")
    static DateTime fromIso(String text, CallSite site) {
        try {
            return checked(text, DateTimeText.parse(text, site.zone()), site);
        } catch (IllegalArgumentException unreadable) {
            throw new IllegalArgumentException(
                    unreadable.getMessage()
                            + "; text that is not ISO 8601 needs a pattern, as in ToDate(text, 'dd/MM/yyyy')",
                    unreadable);
        }
    }

    @Builtin(
            name = "ToDate",
            also = "ToDate2ARGS",
            mayFail = true,
            doc =
                    "An offset that a pattern reads is converted to the default zone, or to the zone given. Text that does not fit, or names a time that does not exist, stops the job.",
            example = "ToDate('5/3/2024', 'dd/MM/yyyy')",
            gives = "2024-03-05T00:00:00.000Z")
    static DateTime fromPattern(String text, Slice pattern, Parsers parsers) {
        return checked(text, DateTimeText.parse(text, parsers.of(pattern)), parsers.site);
    }

    @Builtin(
            name = "ToDate",
            also = "ToDate3ARGS",
            mayFail = true,
            example = "ToDate('2024-07-15', 'yyyy-MM-dd', 'Europe/Oslo')",
            gives = "2024-07-15T00:00:00.000+02:00")
    static DateTime inZone(String text, Slice pattern, @Nullable String zone, Parsers parsers) {
        return checked(
                text,
                DateTimeText.parse(text, parsers.of(pattern).withZone(zone == null ? null : zoneOf(zone))),
                parsers.site);
    }

    private static DateTime checked(String text, DateTime time, CallSite site) {
        if (DateTimeText.hasUnlikelyYear(text, time)) {
            site.warn(() -> "read " + CallSite.show(text) + " with the year " + time.getYear()
                    + "; give it a pattern that fits, such as 'yyyyMMdd' or 'dd/MM/yy'");
        }
        return time;
    }

    @Builtin(name = "ToString", doc = "A datetime as ISO 8601 text, or in a pattern.")
    static String toIso(DateTime time) {
        return time.toString();
    }

    @Builtin(
            name = "ToString",
            mayFail = true,
            example = "ToString(ToDate('2024-03-05'), 'EEE d MMM yyyy')",
            gives = "Tue 5 Mar 2024")
    static String toPattern(DateTime time, Slice pattern, Printers printers) {
        return printers.of(pattern).print(time);
    }

    @Builtin(
            name = "ToUnixTime",
            doc = "Whole seconds since 1970, cut toward zero.",
            example = "ToUnixTime(ToDate('1970-01-02'))",
            gives = "86400")
    static long toSeconds(DateTime time) {
        return time.getMillis() / 1000;
    }

    @Builtin(
            name = "ToMilliSeconds",
            doc = "Milliseconds since 1970.",
            example = "ToMilliSeconds(ToDate('1970-01-01T00:00:01.5'))",
            gives = "1500")
    static long toMilliseconds(DateTime time) {
        return time.getMillis();
    }

    @Builtin(
            name = "CurrentTime",
            pure = false,
            doc = "When the job started, the same on every row.",
            example = "(CurrentTime() > ToDate('2020') ? 'later' : 'earlier')",
            gives = "later")
    static DateTime now(JobStart start) {
        return start.time;
    }

    @PerCall
    static final class JobStart {
        private final DateTime time;

        JobStart(CallSite site) {
            long submitted = site.task().settings().number(Setting.JOB_SUBMITTED);
            time = new DateTime(submitted == 0 ? System.currentTimeMillis() : submitted, site.zone());
        }
    }

    @PerCall
    static final class Printers extends Compiled<DateTimeFormatter> {
        @Override
        protected DateTimeFormatter compile(String pattern) {
            return formatterOf(pattern);
        }
    }

    @PerCall
    static final class Parsers extends Compiled<DateTimeFormatter> {
        private final CallSite site;

        Parsers(CallSite site) {
            this.site = site;
        }

        /** The default zone goes in through the chronology, so that a zone named in the text is kept. */
        @Override
        protected DateTimeFormatter compile(String pattern) {
            DateTimeFormatter formatter = formatterOf(pattern);
            if (!formatter.isParser()) {
                throw new IllegalArgumentException("the pattern can print but not read");
            }
            return formatter.withChronology(ISOChronology.getInstance(site.zone()));
        }
    }

    private static DateTimeFormatter formatterOf(String pattern) {
        try {
            return DateTimeFormat.forPattern(pattern);
        } catch (IllegalArgumentException malformed) {
            throw new IllegalArgumentException(
                    Objects.requireNonNullElse(DatePatterns.unknownLetter(pattern), malformed.getMessage()), malformed);
        }
    }

    private static DateTimeZone zoneOf(String name) {
        try {
            return DateTimeZone.forID(name);
        } catch (IllegalArgumentException unknown) {
            throw new IllegalArgumentException(
                    "no time zone '" + name + "'; write an offset such as +05:30 or a region such as Europe/Oslo",
                    unknown);
        }
    }
}

package trotter.engine.builtin.datetime;

import java.util.Objects;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Compiled;
import trotter.engine.builtin.call.Slice;
import trotter.engine.text.DatePattern;
import trotter.engine.text.DateTimeText;
import trotter.engine.text.ValueText;
import trotter.generator.Builtin;
import trotter.generator.PerCall;
import trotter.language.pattern.DatePatterns;
import trotter.language.setting.Setting;
import trotter.language.value.Timestamp;

/** Functions that make a datetime, or turn one into text or a number. */
final class DateConversions {
    private DateConversions() {}

    @Builtin(
            name = "ToDate",
            doc = "A datetime from milliseconds since 1970, from ISO 8601 text, or from text in a pattern.",
            example = "ToDate(86400000L)",
            gives = "1970-01-02T00:00:00.000Z")
    static Timestamp fromMilliseconds(long milliseconds, CallSite site) {
        return Timestamp.ofMillis(milliseconds, site.zone());
    }

    @Builtin(
            name = "ToDate",
            also = "ToDateISO",
            mayFail = true,
            doc = "ISO text may stop after any part, and keeps its offset.",
            example = "ToDate('2024-03-05 07:08+05:30')",
            gives = "2024-03-05T07:08:00.000+05:30")
    static Timestamp fromIso(Slice text, CallSite site) {
        try {
            Timestamp usual = DateTimeText.parseUsual(text.data(), text.start(), text.end(), site.zone());
            return usual != null ? usual : checked(text, DateTimeText.parse(text.toString(), site.zone()), site);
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
    static Timestamp fromPattern(Slice text, Slice pattern, Patterns patterns, CallSite site) {
        return inZone(text, pattern, null, patterns, site);
    }

    @Builtin(
            name = "ToDate",
            also = "ToDate3ARGS",
            mayFail = true,
            example = "ToDate('2024-07-15', 'yyyy-MM-dd', 'Europe/Oslo')",
            gives = "2024-07-15T00:00:00.000+02:00")
    static Timestamp inZone(Slice text, Slice pattern, @Nullable String zone, Patterns patterns, CallSite site) {
        DatePattern compiled = patterns.of(pattern);
        DateTimeZone meant = zone == null ? site.zone() : zoneOf(zone);
        return checked(text, compiled.read(text.data(), text.start(), text.end(), meant, zone != null), site);
    }

    private static Timestamp checked(Slice text, Timestamp time, CallSite site) {
        if (!DateTimeText.hasUsualYear(time) && DateTimeText.hasUnlikelyYear(text.toString(), time)) {
            site.warn(() -> "read " + CallSite.show(text.toString()) + " with the year "
                    + time.toJoda().getYear() + "; give it a pattern that fits, such as 'yyyyMMdd' or 'dd/MM/yy'");
        }
        return time;
    }

    @Builtin(name = "ToString", doc = "A datetime as ISO 8601 text, or in a pattern.")
    static String toIso(Timestamp time) {
        return ValueText.of(time);
    }

    @Builtin(
            name = "ToString",
            mayFail = true,
            example = "ToString(ToDate('2024-03-05'), 'EEE d MMM yyyy')",
            gives = "Tue 5 Mar 2024")
    static Slice toPattern(Timestamp time, Slice pattern, Patterns patterns) {
        byte[] text = patterns.of(pattern).print(time);
        return patterns.printed.pointAt(text, 0, text.length);
    }

    @Builtin(
            name = "ToUnixTime",
            doc = "Whole seconds since 1970, cut toward zero.",
            example = "ToUnixTime(ToDate('1970-01-02'))",
            gives = "86400")
    static long toSeconds(Timestamp time) {
        return (time.millis() + (time.millis() < 0 && time.micros() > 0 ? 1 : 0)) / 1000;
    }

    @Builtin(
            name = "ToMilliSeconds",
            doc = "Milliseconds since 1970.",
            example = "ToMilliSeconds(ToDate('1970-01-01T00:00:01.5'))",
            gives = "1500")
    static long toMilliseconds(Timestamp time) {
        return time.millis();
    }

    @Builtin(
            name = "CurrentTime",
            pure = false,
            doc = "When the job started, the same on every row.",
            example = "(CurrentTime() > ToDate('2020') ? 'later' : 'earlier')",
            gives = "later")
    static Timestamp now(JobStart start) {
        return start.time;
    }

    @PerCall
    static final class JobStart {
        private final Timestamp time;

        JobStart(CallSite site) {
            long submitted = site.task().settings().number(Setting.JOB_SUBMITTED);
            time = Timestamp.ofMillis(submitted == 0 ? System.currentTimeMillis() : submitted, site.zone());
        }
    }

    @PerCall
    static final class Patterns extends Compiled<DatePattern> {
        private final Slice printed = new Slice();

        @Override
        protected DatePattern compile(String pattern) {
            try {
                return new DatePattern(pattern);
            } catch (IllegalArgumentException malformed) {
                throw new IllegalArgumentException(
                        Objects.requireNonNullElse(DatePatterns.unknownLetter(pattern), malformed.getMessage()),
                        malformed);
            }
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

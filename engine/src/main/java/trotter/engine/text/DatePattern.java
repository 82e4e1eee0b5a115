package trotter.engine.text;

import java.nio.charset.StandardCharsets;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.ISOChronology;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;
import org.joda.time.format.DateTimeParserBucket;
import org.jspecify.annotations.Nullable;
import trotter.language.value.Timestamp;

/** One of Joda's patterns, in which the fourth to sixth {@code S} stand for microseconds. One thread uses it. */
public final class DatePattern {
    private final String pattern;
    private final DateTimeFormatter format;
    private final @Nullable DigitPattern digits;
    private final byte[] printed;

    /** Where the first fraction of more than three digits starts and ends. Both are the pattern's length if it has none. */
    private final int fractionStart;

    private final int fractionEnd;

    /** @throws IllegalArgumentException if the pattern is malformed */
    public DatePattern(String pattern) {
        this.pattern = pattern;
        format = DateTimeFormat.forPattern(pattern);
        digits = DigitPattern.of(pattern);
        printed = new byte[digits == null ? 0 : digits.length()];
        int at = 0;
        for (boolean quoted = false; at < pattern.length() && (quoted || !pattern.startsWith("SSSS", at)); at++) {
            quoted ^= pattern.charAt(at) == '\'';
        }
        fractionStart = at;
        while (pattern.startsWith("S", at)) {
            at++;
        }
        fractionEnd = at;
    }

    /** The text as UTF-8, in an array that the next call may reuse. */
    public byte[] print(Timestamp time) {
        if (digits != null && DigitPattern.canPrint(time)) {
            digits.print(time, printed, 0);
            return printed;
        }
        StringBuilder text = new StringBuilder(format.print(time.toJoda()));
        if (time.micros() != 0 && fractionEnd > fractionStart) {
            int at = untilMicros().print(time.toJoda()).length();
            text.replace(
                    at,
                    at + microDigits(),
                    Integer.toString(1000 + time.micros()).substring(1, 1 + microDigits()));
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    /**
     * @param zone for text that names none
     * @param converts whether a zone that the text names gives way to that one. An offset always does
     * @throws IllegalArgumentException if the text does not fit
     */
    public Timestamp read(byte[] data, int from, int to, DateTimeZone zone, boolean converts) {
        long micros = digits == null ? DigitPattern.UNREAD : digits.read(data, from, to, zone);
        if (micros != DigitPattern.UNREAD) {
            return Timestamp.ofMicros(micros, zone);
        } else if (!format.isParser()) {
            throw new IllegalArgumentException("the pattern can print but not read");
        }
        String text = new String(data, from, to - from, StandardCharsets.UTF_8);
        Timestamp time = DateTimeText.parse(
                text, converts ? format.withZone(zone) : format.withChronology(ISOChronology.getInstance(zone)));
        if (fractionEnd == fractionStart) {
            return time;
        }
        int at = untilMicros().getParser().parseInto(new DateTimeParserBucket(0, null, null, null, 2000), text, 0);
        return at < 0 ? time : time.withMicros(DateTimeText.micros(text, at, microDigits()));
    }

    private DateTimeFormatter untilMicros() {
        return DateTimeFormat.forPattern(pattern.substring(0, fractionStart + 3));
    }

    private int microDigits() {
        return Math.min(3, fractionEnd - fractionStart - 3);
    }
}

package trotter.engine.text;

import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.ISOChronology;
import org.joda.time.format.ISODateTimeFormat;

/** Reads ISO 8601 text. */
public final class DateTimeText {
    private DateTimeText() {}

    /**
     * Takes any prefix of a date and time, and a space for the {@code T}. A written offset is kept.
     *
     * @throws IllegalArgumentException if the text is no datetime
     */
    public static DateTime parse(String text, DateTimeZone zone) {
        return ISODateTimeFormat.dateOptionalTimeParser()
                .withOffsetParsed()
                .withChronology(ISOChronology.getInstance(zone))
                .parseDateTime(text.replace(' ', 'T'));
    }
}

package trotter.engine.text;

import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.IllegalInstantException;
import org.joda.time.LocalDateTime;
import org.joda.time.chrono.ISOChronology;
import org.joda.time.format.DateTimeFormatter;
import org.joda.time.format.ISODateTimeFormat;

/** Reads datetimes from text. */
public final class DateTimeText {
    private DateTimeText() {}

    /**
     * Takes any prefix of an ISO 8601 date and time, and a space for the {@code T}. A written offset is kept.
     *
     * @throws IllegalArgumentException if the text is no datetime
     */
    public static DateTime parse(String text, DateTimeZone zone) {
        return parse(
                text.replace(' ', 'T'),
                ISODateTimeFormat.dateOptionalTimeParser()
                        .withOffsetParsed()
                        .withChronology(ISOChronology.getInstance(zone)));
    }

    /** Some zones move their clocks at midnight. Such a day still exists, and starts at its first moment. */
    public static DateTime parse(String text, DateTimeFormatter format) {
        try {
            return format.parseDateTime(text);
        } catch (IllegalInstantException skipped) {
            LocalDateTime local = format.parseLocalDateTime(text);
            DateTimeZone zone = format.getZone() != null
                    ? format.getZone()
                    : format.getChronology().getZone();
            DateTime start = local.toLocalDate().toDateTimeAtStartOfDay(zone);
            if (local.getMillisOfDay() != 0 || start.getMillisOfDay() == 0) {
                throw skipped;
            }
            return start;
        }
    }

    /**
     * Whether the parsed year is surely not what the text means. Digits alone, as in {@code 20240305}, parse as a year
     * far in the future, and {@code 03-08-24} as the year 3. A year written {@code 0003} is taken as meant.
     */
    public static boolean hasUnlikelyYear(String text, DateTime time) {
        int year = time.getYear();
        if (year > 9999) {
            return text.chars().allMatch(Character::isDigit);
        }
        return year >= 0 && year < 100 && !text.contains((year < 10 ? "000" : "00") + year);
    }
}

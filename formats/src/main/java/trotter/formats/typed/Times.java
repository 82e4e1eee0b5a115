package trotter.formats.typed;

import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;

/** Datetimes from files. */
public final class Times {
    public static final long DAY_MILLIS = 86_400_000;

    private Times() {}
    /** The moment at which clocks in the zone show what clocks in UTC show at {@code millis}. */
    public static DateTime onClock(long millis, DateTimeZone zone) {
        return new DateTime(zone.convertLocalToUTC(millis, false), zone);
    }
}

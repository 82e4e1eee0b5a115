package trotter.formats.orc.read;

import java.io.IOException;
import java.time.LocalDate;
import java.util.TimeZone;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.typed.Times;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.value.Timestamp;

/**
 * Dates, Spark's clock times in microseconds, and timestamps. A timestamp is the seconds since 2015 began in its writer's
 * zone, and a fraction. Unless it is marked as a moment, it means what the writer's clock showed.
 */
final class TimeReader extends ColumnReader {
    /** A day of no more bits than this lies after 1582, where the calendars agree. */
    private static final int GREGORIAN_DAY_BITS = 17;

    /** The same for the seconds of a timestamp. */
    private static final int GREGORIAN_SECOND_BITS = 33;

    private final RunDecoder data;
    private final @Nullable RunDecoder fractions;
    private final DateTimeZone zone;
    private final boolean julian;
    private final boolean instants;
    private final boolean moments;
    private final TimeZone writerZone;
    private final boolean writerIsFixed;
    private final long baseSeconds;

    TimeReader(Stripe stripe, OrcType type) {
        super(stripe, type);
        boolean zoned = type.category() == OrcType.Category.TIMESTAMP;
        instants = type.category() == OrcType.Category.TIMESTAMP_INSTANT;
        moments = instants || type.type() == SimpleType.DATETIME;
        data = indexed(stripe.integers(type, Stripe.DATA, true));
        fractions = zoned || instants ? indexed(stripe.integers(type, Stripe.SECONDARY, false)) : null;
        zone = stripe.scan().task().zone();
        julian = stripe.tail().isJulian();
        writerZone = zoned ? stripe.writerZone() : TimeZone.getTimeZone("UTC");
        writerIsFixed = writerZone.toZoneId().getRules().isFixedOffset();
        baseSeconds =
                LocalDate.of(2015, 1, 1).atStartOfDay(writerZone.toZoneId()).toEpochSecond();
    }

    @Override
    Vector read(int count, int values, boolean @Nullable [] nulls) throws IOException {
        NumberVector stored = new NumberVector(Kind.LONG, count, spread(data.read(values), nulls), nulls);
        if (fractions != null) {
            long[] parts = spread(fractions.read(values), nulls);
            return stripe.lazy(
                    count, (rows, size) -> timestamps(stored.select(rows, size), Rows.select(parts, rows, size)));
        } else if (type.category() == OrcType.Category.DATE && stored.magnitudeBits() > GREGORIAN_DAY_BITS) {
            // All are converted at once, so that an infinite one is reported only once.
            return boxed(stored);
        }
        return stripe.lazy(count, (rows, size) -> {
            NumberVector some = stored.select(rows, size);
            Vector unboxed = Times.unboxed(
                    some, type.category() == OrcType.Category.DATE ? Times.DAY_MILLIS * 1000 : 1, true, zone);
            return unboxed == null ? boxed(some) : unboxed;
        });
    }

    @Override
    void skipValues(int values) throws IOException {
        data.skip(values);
        if (fractions != null) {
            fractions.skip(values);
        }
    }

    /** Dates or Spark's clock times. */
    private Vector boxed(NumberVector stored) {
        VectorBuilder times = new VectorBuilder(stored.size());
        int infinite = 0;
        for (int i = 0; i < stored.size(); i++) {
            long value = stored.values()[i];
            if (stored.isNull(i)) {
                times.addNulls(1);
            } else if (type.category() == OrcType.Category.DATE) {
                Timestamp day = Times.ofDay((int) value, julian, zone);
                times.add(day);
                infinite += day == null ? 1 : 0;
            } else {
                times.add(Times.onClock(Math.floorDiv(value, 1000), zone).withMicros(Times.micros(value, 1000)));
            }
        }
        stripe.scan().reportInfinite(infinite);
        return times.build();
    }

    private Vector timestamps(NumberVector seconds, long[] parts) {
        int count = seconds.size();
        if ((moments || (writerIsFixed && zone.isFixed())) && seconds.magnitudeBits() <= GREGORIAN_SECOND_BITS) {
            long shift = moments ? 0 : writerZone.getRawOffset() - zone.getOffset(0);
            long[] micros = new long[count];
            for (int i = 0; i < count; i++) {
                int nanos = nanos(parts[i]);
                micros[i] = (millis(seconds.values()[i], nanos) + shift) * 1000 + Times.micros(nanos, 1_000_000);
            }
            return FixedPointVector.of(new Unit.Microsecond(zone), count, micros, seconds.nulls());
        }
        VectorBuilder times = new VectorBuilder(count);
        for (int i = 0; i < count; i++) {
            int nanos = nanos(parts[i]);
            times.add(
                    seconds.isNull(i)
                            ? null
                            : timestamp(millis(seconds.values()[i], nanos)).withMicros(Times.micros(nanos, 1_000_000)));
        }
        return times.build();
    }

    /** The low three bits tell how many zeros were cut off. In the last second of 1969 the result may be negative. */
    private static int nanos(long stored) {
        int zeros = (int) stored & 7;
        return (int) (stored >>> 3) * (zeros == 0 ? 1 : (int) Unit.Decimal.powerOfTen(zeros + 1));
    }

    /** Writers get the seconds by dividing milliseconds, which rounds them up before 1970. */
    private long millis(long seconds, int nanos) {
        long millis = (seconds + baseSeconds) * 1000 + Math.floorDiv(nanos, 1_000_000);
        return millis < 0 && nanos >= 1_000_000 ? millis - 1000 : millis;
    }

    private Timestamp timestamp(long moment) {
        if (instants) {
            return Timestamp.ofMillis(julian ? Times.fromJulian(moment) : moment, zone);
        }
        long clock = moment + writerZone.getOffset(moment);
        long meant = julian ? Times.fromJulian(clock) : clock;
        // If our zone has the writer's offset, keep the instant: a local time is ambiguous when clocks go back.
        return moments || moment + zone.getOffset(moment) == meant
                ? Timestamp.ofMillis(moment, zone)
                : Times.onClock(meant, zone);
    }
}

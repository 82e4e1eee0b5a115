package trotter.engine.vector;

import java.math.BigDecimal;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;
import trotter.language.value.Timestamp;

/** What the longs of a {@link FixedPointVector} count. */
public sealed interface Unit {
    /** The unit that holds a value, or null if it must stay boxed. */
    static @Nullable Unit of(@Nullable Object value) {
        Unit unit = value instanceof Timestamp time
                ? new Microsecond(time.zone())
                : value instanceof BigDecimal decimal ? Decimal.of(decimal.scale()) : null;
        return unit != null && unit.holds(value) ? unit : null;
    }

    Kind kind();

    /** Whether some count gives exactly this value, with its zone or its scale. */
    boolean holds(@Nullable Object value);

    /** A value that it holds and that equals this one as a key, or null if there is none. */
    @Nullable
    Object convert(Object value);

    /** The count of a value that it holds. */
    long unbox(Object value);

    Object box(long count);

    /** Datetimes of one zone, in microseconds since 1970. */
    record Microsecond(DateTimeZone zone) implements Unit {
        @Override
        public Kind kind() {
            return Kind.DATETIME;
        }

        @Override
        public boolean holds(@Nullable Object value) {
            return value instanceof Timestamp time && time.zone().equals(zone) && time.hasEpochMicros();
        }

        @Override
        public @Nullable Object convert(Object value) {
            return value instanceof Timestamp time && time.hasEpochMicros() ? box(time.epochMicros()) : null;
        }

        @Override
        public long unbox(Object value) {
            return ((Timestamp) value).epochMicros();
        }

        @Override
        public Timestamp box(long count) {
            return Timestamp.ofMicros(count, zone);
        }
    }

    /** Bigdecimals of one scale, in their last decimal place. */
    record Decimal(int scale) implements Unit {
        /** A long holds any number of so many digits. It is also the greatest scale. */
        public static final int DIGITS = 18;

        /** Null if numbers of this scale stay boxed. */
        public static @Nullable Decimal of(int scale) {
            return scale >= 0 && scale <= DIGITS ? new Decimal(scale) : null;
        }

        /** It wraps around past {@link #DIGITS}, and is zero from 64 on. */
        public static long powerOfTen(long exponent) {
            long power = 1;
            for (int i = 0; i < exponent && power != 0; i++) {
                power *= 10;
            }
            return power;
        }

        @Override
        public Kind kind() {
            return Kind.BIGDECIMAL;
        }

        @Override
        public boolean holds(@Nullable Object value) {
            return value instanceof BigDecimal decimal
                    && decimal.scale() == scale
                    && (decimal.precision() <= DIGITS || decimal.unscaledValue().bitLength() < Long.SIZE);
        }

        @Override
        public @Nullable Object convert(Object value) {
            if (!(value instanceof BigDecimal decimal)) {
                return null;
            }
            BigDecimal plain = decimal.stripTrailingZeros();
            // Rescaling a number with a huge exponent would take very long.
            return plain.scale() <= scale && plain.scale() >= -DIGITS && holds(plain.setScale(scale))
                    ? plain.setScale(scale)
                    : null;
        }

        @Override
        public long unbox(Object value) {
            return ((BigDecimal) value).scaleByPowerOfTen(scale).longValue();
        }

        @Override
        public BigDecimal box(long count) {
            return BigDecimal.valueOf(count, scale);
        }
    }
}

package trotter.engine.estimate;

import org.jspecify.annotations.Nullable;
import trotter.language.type.Type;

/**
 * What is known of one column.
 *
 * @param bytes what one row's value takes in memory
 * @param origin null unless the values come from one column of a LOAD
 * @param items the rows in a bag or the one row of a tuple, if they are known
 */
record ColumnEstimate(
        double bytes, @Nullable Origin origin, @Nullable Estimate items) {
    static final ColumnEstimate ABSENT = new ColumnEstimate(0);

    static final double NUMBER_BYTES = 8;
    static final double TEXT_BYTES = 24;
    private static final double NESTED_BYTES = 64;

    /** @param copied whether the values are that column's own, and not a function of them */
    record Origin(MeasuredInput input, int column, boolean copied) {
        Domain domain() {
            Domain domain = input.domain(column);
            return copied ? domain : Domain.atMost(domain.most());
        }
    }

    ColumnEstimate(double bytes) {
        this(bytes, null, null);
    }

    static ColumnEstimate holding(Estimate items) {
        return new ColumnEstimate(NUMBER_BYTES + items.bytes(), null, items);
    }

    /** A guess at the bytes of a value. */
    static double usualBytes(Type type) {
        return switch (type.kind()) {
            case CHARARRAY, BYTEARRAY -> TEXT_BYTES;
            case BAG, MAP, TUPLE -> NESTED_BYTES;
            default -> NUMBER_BYTES;
        };
    }
}

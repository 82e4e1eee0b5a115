package trotter.engine.vector;

import org.jspecify.annotations.Nullable;
import trotter.language.type.Kind;

/**
 * Datetimes of one zone or bigdecimals of one scale, each as a count of their unit. The counts are in the order of the
 * values, so the loops for longs move, compare, sort and hash them. Mixed units, and values past a long, are boxed instead.
 *
 * @param counts of the kind LONG
 */
public record FixedPointVector(Unit unit, NumberVector counts) implements Vector {
    public static FixedPointVector of(Unit unit, int size, long[] counts, boolean @Nullable [] nulls) {
        return new FixedPointVector(unit, new NumberVector(Kind.LONG, size, counts, nulls));
    }

    /** The unit of a loaded column, which is null unless it or its dictionary has this form. */
    public static @Nullable Unit unitOf(Vector column) {
        Vector values = column instanceof DictionaryVector coded ? coded.dictionary() : column;
        return values instanceof FixedPointVector fixed ? fixed.unit : null;
    }

    /**
     * These values counted in the finer of their unit and another, so that they compare with others that are. It is null if
     * the kinds differ or a count might overflow.
     */
    public @Nullable NumberVector countsBeside(Unit other) {
        if (!(unit instanceof Unit.Decimal from && other instanceof Unit.Decimal to && to.scale() > from.scale())) {
            return unit.kind() == other.kind() ? counts : null;
        }
        return counts.scaled(Unit.Decimal.powerOfTen(to.scale() - from.scale()), 0);
    }

    /** The nearest doubles to bigdecimals. It is null for datetimes, and if a count is too large for a double to hold. */
    public @Nullable NumberVector toDoubles() {
        if (!(unit instanceof Unit.Decimal decimal) || counts.magnitudeBits() > 52) {
            return null;
        }
        double one = (double) Unit.Decimal.powerOfTen(decimal.scale());
        long[] values = counts.values();
        long[] doubles = new long[size()];
        for (int i = 0; i < doubles.length; i++) {
            doubles[i] = Double.doubleToRawLongBits((double) values[i] / one);
        }
        return new NumberVector(Kind.DOUBLE, doubles.length, doubles, counts.nulls());
    }

    @Override
    public int size() {
        return counts.size();
    }

    @Override
    public boolean isNull(int row) {
        return counts.isNull(row);
    }

    @Override
    public @Nullable Object get(int row) {
        return counts.isNull(row) ? null : unit.box(counts.values()[row]);
    }

    @Override
    public FixedPointVector gather(int[] rows, int count) {
        return new FixedPointVector(unit, counts.gather(rows, count));
    }

    @Override
    public long bytes() {
        return counts.bytes();
    }
}

package trotter.engine.builtin.aggregate;

import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/** MIN and MAX of datetimes and big numbers. While all values come unboxed with one unit, it compares their counts. */
final class BoxedExtremes extends Extremes {
    private static final int BYTES_PER_GROUP = 64;

    private @Nullable Object[] best = {};

    /** Null once values are boxed. */
    private @Nullable NumberExtremes counts;

    private @Nullable Unit unit;

    BoxedExtremes(CallSite site, boolean greatest) {
        super(site, greatest);
        counts = new NumberExtremes(site, Kind.LONG, greatest);
    }

    @Override
    public void merge(Vector vector, int[] groups, int groupCount) {
        if (vector instanceof NullVector && counts != null) {
            counts.merge(vector, groups, groupCount);
            return;
        }
        Vector values = site.values(vector, site.resultKind());
        if (counts != null && values instanceof FixedPointVector fixed && (unit == null || unit.equals(fixed.unit()))) {
            unit = fixed.unit();
            counts.merge(fixed.counts(), groups, groupCount);
            return;
        }
        best = StateArrays.atLeast(best, groupCount);
        if (counts != null) {
            Vector earlier = results(groupCount);
            for (int group = 0; group < groupCount; group++) {
                best[group] = earlier.get(group);
            }
            counts = null;
        }
        for (int row = 0; row < values.size(); row++) {
            offer(values.get(row), groups[row]);
        }
    }

    @Override
    public void combine(int from, int into) {
        if (counts != null) {
            counts.combine(from, into);
        } else {
            offer(best[from], into);
        }
    }

    private void offer(@Nullable Object value, int group) {
        Object current = best[group];
        if (value != null && (current == null || wins(Values.compare(value, current)))) {
            best[group] = value;
        }
    }

    @Override
    public Vector results(int groupCount) {
        return counts != null && unit != null
                ? new FixedPointVector(unit, counts.results(groupCount))
                : new ObjectVector(groupCount, StateArrays.atLeast(best, groupCount));
    }

    @Override
    public long bytes() {
        return (long) BYTES_PER_GROUP * best.length + (counts == null ? 0 : counts.bytes());
    }
}

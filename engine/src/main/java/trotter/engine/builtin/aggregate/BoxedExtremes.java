package trotter.engine.builtin.aggregate;

import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Vector;
import trotter.language.value.Values;

/** MIN and MAX of datetimes and big numbers. */
final class BoxedExtremes extends Extremes {
    private static final int BYTES_PER_GROUP = 64;

    private @Nullable Object[] best = {};

    BoxedExtremes(CallSite site, boolean greatest) {
        super(site, greatest);
    }

    @Override
    public void merge(Vector vector, int[] groups, int groupCount) {
        best = StateArrays.atLeast(best, groupCount);
        Vector values = site.values(vector, site.resultKind());
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            Object current = best[groups[row]];
            if (value != null && (current == null || wins(Values.compare(value, current)))) {
                best[groups[row]] = value;
            }
        }
    }

    @Override
    public Vector results(int groupCount) {
        return new ObjectVector(groupCount, StateArrays.atLeast(best, groupCount));
    }

    @Override
    public long bytes() {
        return (long) BYTES_PER_GROUP * best.length;
    }
}

package trotter.engine.function;

import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;

/** An aggregate whose states and results may be large, and so are taken a few groups at a time. */
public interface SlicedAccumulator extends Accumulator {
    /** The states of the first of the listed groups, up to the one that passes so many bytes. Each is given only once. */
    Vector states(int[] groups, long mostBytes);

    /** As {@link #states(int[], long)}. */
    Vector results(int[] groups, long mostBytes);

    @Override
    default Vector states(int groupCount) {
        return states(Rows.range(0, groupCount), Long.MAX_VALUE);
    }

    @Override
    default Vector results(int groupCount) {
        return results(Rows.range(0, groupCount), Long.MAX_VALUE);
    }
}

package trotter.engine.builtin.aggregate;

import trotter.engine.builtin.call.CallSite;
import trotter.engine.function.RunningAccumulator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;

/** MIN and MAX, whose partial results are folded like any other values. */
abstract sealed class Extremes implements RunningAccumulator permits NumberExtremes, TextExtremes, BoxedExtremes {
    final CallSite site;
    final boolean greatest;

    Extremes(CallSite site, boolean greatest) {
        this.site = site;
        this.greatest = greatest;
    }

    @Override
    public final void add(Batch rows, int[] groups, int groupCount) {
        merge(rows.column(0), groups, groupCount);
    }

    @Override
    public final Vector states(int groupCount) {
        return results(groupCount);
    }

    /** Whether a value replaces the best one so far, given the result of comparing them. */
    final boolean wins(int order) {
        return greatest ? order > 0 : order < 0;
    }
}

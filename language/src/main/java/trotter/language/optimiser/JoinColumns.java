package trotter.language.optimiser;

import java.util.function.IntPredicate;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.type.Schema;

/**
 * Where one side's columns stand in a join's rows.
 *
 * @param to not included
 */
record JoinColumns(int from, int to) implements IntPredicate {
    /** Rows without a schema vary in width, so no column is sure to belong to such a side unless it is the last. */
    static JoinColumns of(Join join, int side) {
        int from = 0;
        for (Plan earlier : join.inputs().subList(0, side)) {
            if (!earlier.schema().known()) {
                return new JoinColumns(0, 0);
            }
            from += earlier.schema().size();
        }
        Schema schema = join.sides().get(side).input().schema();
        return new JoinColumns(
                from, !schema.known() && side == join.sides().size() - 1 ? Integer.MAX_VALUE : from + schema.size());
    }

    @Override
    public boolean test(int column) {
        return column >= from && column < to;
    }
}

package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import trotter.language.expression.Expression;
import trotter.language.plan.Filter;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;

/** An outer join does not keep unmatched rows that the next filter is sure to drop. */
record SimplifyOuterJoins(ConstantFolding constants) implements Rule {
    @Override
    public String name() {
        return "SimplifyOuterJoins";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (plan instanceof Filter filter
                && filter.input() instanceof Join join
                && !context.isShared(join)
                && join.distribution().partitioner() == null) {
            int padded = rejectedSide(join, filter.condition());
            if (padded >= 0 && Effects.isPure(filter.condition())) {
                List<Join.Side> sides = new ArrayList<>(join.sides());
                Join.Side kept = sides.get(1 - padded);
                sides.set(1 - padded, new Join.Side(kept.input(), kept.keys(), false));
                return Optional.of(filter.withInputs(List.of(
                        new Join(List.copyOf(sides), join.hint(), join.schema(), join.distribution(), join.label()))));
            }
        }
        return Optional.empty();
    }

    /** A side whose padding cannot pass the condition, or else -1. */
    int rejectedSide(Join join, Expression condition) {
        for (int side = 0; side < 2; side++) {
            if (join.isPadded(side)
                    && KnownColumns.nulls(JoinColumns.of(join, side), constants).rejects(condition)) {
                return side;
            }
        }
        return -1;
    }
}

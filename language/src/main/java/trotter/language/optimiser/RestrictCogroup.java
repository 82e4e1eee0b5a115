package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import trotter.language.plan.Cogroup;
import trotter.language.plan.Distribution;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Unnest;

/**
 * Where only the keys that one side of a COGROUP has are used, and they are few, joins the other sides to those keys
 * before they are grouped.
 */
record RestrictCogroup(ConstantFolding constants) implements Rule {
    /** The join is worth its cost if it is likely to drop at least this share of the keys. */
    private static final double LEAST_DROPPED = 0.5;

    @Override
    public String name() {
        return "RestrictCogroup";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        Plan last = plan instanceof Unnest unnest ? unnest.input() : plan;
        if (!(plan instanceof Filter || (plan instanceof Unnest && !context.isShared(last)))) {
            return Optional.empty();
        }
        GroupChain chain = GroupChain.endingAt(last, Cogroup::isCogroup, context);
        if (chain == null || !chain.mayLoseGroups(context)) {
            return Optional.empty();
        }
        Group group = chain.group();
        int fewest = -1;
        double[] keys = new double[group.sides().size()];
        for (int index = 0; index < keys.length; index++) {
            Group.Side side = group.sides().get(index);
            keys[index] = context.statistics().distinct(side.input(), Cogroup.writtenKeys(side));
            if ((fewest < 0 || keys[index] < keys[fewest])
                    && isRequired(index, plan, chain)
                    && mayGiveKeys(group, index)) {
                fewest = index;
            }
        }
        if (fewest < 0
                || keys[fewest]
                        > (1 - LEAST_DROPPED) * Arrays.stream(keys).max().orElseThrow()
                || !context.isFirstTime(group.label())) {
            return Optional.empty();
        }
        Plan rows = chain.over(restricted(group, fewest, context));
        return Optional.of(plan == last ? rows : plan.withInputs(List.of(rows)));
    }

    /** FLATTEN drops a row whose bag is empty. */
    private boolean isRequired(int side, Plan reader, GroupChain chain) {
        Group group = chain.group();
        return (reader instanceof Unnest unnest
                        && group.sides().get(side).collects()
                        && unnest.columns().stream()
                                .flatMap(column -> BagPipeline.of(chain.fields().get(column)).stream())
                                .anyMatch(pipeline -> pipeline.column() == group.firstColumn(side)))
                || new EmptySides(group, constants).isRejected(side, chain.filters());
    }

    /**
     * The side's keys are computed a second time, so they must not warn. A join drops null keys, so no other side may share
     * this one's.
     */
    private static boolean mayGiveKeys(Group group, int side) {
        return group.sides().get(side).keys().stream().allMatch(Effects::isHarmless)
                && Cogroup.hasOwnNullKeys(group, side);
    }

    /** Every other side is joined, so that no group is left with only some of its rows. */
    private static Plan restricted(Group group, int required, RuleContext context) {
        Group.Side source = group.sides().get(required);
        KeyedRows keys = KeyedRows.distinctKeys(source.input(), Cogroup.writtenKeys(source), group.label());
        context.share(source.input());
        if (group.sides().size() > 2) {
            context.share(keys.plan());
        }
        List<Plan> inputs = new ArrayList<>();
        for (Group.Side side : group.sides()) {
            if (inputs.size() == required) {
                inputs.add(side.input());
            } else {
                KeyedRows rows = KeyedRows.join(
                        List.of(KeyedRows.of(side.input(), Cogroup.writtenKeys(side), null, group.label()), keys),
                        false,
                        Distribution.DEFAULT,
                        group.label());
                inputs.add(
                        new Project(rows.plan(), rows.unpacked(), side.input().schema(), group.label()));
            }
        }
        return group.withInputs(inputs);
    }
}

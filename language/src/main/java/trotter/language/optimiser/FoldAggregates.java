package trotter.language.optimiser;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;

/**
 * Where a FOREACH, and any filters and projections before it, only aggregate a group's bag, computes the aggregates while grouping and
 * never builds the bag. An aggregate of distinct rows becomes one more side of the group, fed by a DISTINCT.
 */
final class FoldAggregates implements Rule {
    @Override
    public String name() {
        return "FoldAggregates";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        GroupChain chain = plan instanceof Project
                ? GroupChain.endingAt(plan, group -> !group.bagColumns().isEmpty(), context)
                : null;
        return chain == null ? Optional.empty() : fold(plan, chain, context);
    }

    private static Optional<Plan> fold(Plan project, GroupChain chain, RuleContext context) {
        Group group = chain.group();

        Set<Integer> bags = group.bagColumns();
        BagUses uses = chain.bagUses(List.of());

        // A shared group is copied for this reader. That is faster than reading its bags, provided the copy builds
        // none.
        boolean shared = context.isShared(group);
        boolean repeatable = Effects.arePure(group.expressions());
        Set<Integer> folded = bags.stream()
                .filter(bag -> !uses.mustBuild(bag) && (repeatable || !uses.needsDistinct(bag)))
                .collect(Collectors.toSet());
        if (folded.isEmpty() || (shared && (!repeatable || folded.size() < bags.size()))) {
            return Optional.empty();
        }
        if (shared) {
            group.inputs().forEach(context::share);
        }

        FoldedGroup result = new FoldedGroup(group, context);
        int start = group.keyCount();
        for (Group.Side side : group.sides()) {
            // A side that was folded earlier may have no columns, and so start where the next one does.
            if (side.collects() && folded.contains(start)) {
                result.fold(side, uses.of(start));
            } else {
                result.keep(side, start);
            }
            start += side.width();
        }
        GroupChain restated = chain.restated(result);
        Plan rows = context.variant(group, restated.group());
        for (Filter filter : restated.filters()) {
            rows = filter.withInputs(List.of(rows));
        }
        return Optional.of(
                chain.mergedInto(new Project(rows, restated.fields(), project.schema(), project.label()), context));
    }
}

package trotter.language.optimiser;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;

/**
 * Where a FOREACH, and any filters before it, only aggregate a group's bag, computes the aggregates while grouping and
 * never builds the bag. An aggregate of distinct rows becomes one more side of the group, fed by a DISTINCT.
 */
final class FoldAggregates implements Rule {
    @Override
    public String name() {
        return "FoldAggregates";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Project project)) {
            return Optional.empty();
        }
        Deque<Filter> filters = new ArrayDeque<>();
        Plan input = project.input();
        while (input instanceof Filter filter && !context.isShared(filter)) {
            filters.addFirst(filter);
            input = filter.input();
        }
        if (!(input instanceof Group group) || group.sides().stream().noneMatch(Group.Side::collects)) {
            return Optional.empty();
        }

        return fold(project, filters, group, context);
    }

    private static Optional<Plan> fold(Project project, Deque<Filter> filters, Group group, RuleContext context) {
        Set<Integer> bags = bagColumns(group);
        BagUses uses = new BagUses(bags, group.sides().size() == 1);
        filters.forEach(filter -> uses.add(filter.condition(), filter == filters.getFirst()));
        project.fields().forEach(field -> uses.add(field, filters.isEmpty()));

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
        Plan rows = context.variant(group, result.group());
        for (Filter filter : filters) {
            rows = new Filter(rows, result.restate(filter.condition()), filter.label());
        }
        return Optional.of(project.withInputs(List.of(rows)).mapExpressions(result::restate));
    }

    private static Set<Integer> bagColumns(Group group) {
        Set<Integer> bags = new HashSet<>();
        int start = group.keyCount();
        for (Group.Side side : group.sides()) {
            if (side.collects()) {
                bags.add(start);
            }
            start += side.width();
        }
        return bags;
    }
}

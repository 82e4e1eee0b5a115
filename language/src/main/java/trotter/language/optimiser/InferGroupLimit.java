package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Binding;
import trotter.language.expression.BagLimit;
import trotter.language.expression.BagSort;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.SortKey;
import trotter.language.plan.Group;
import trotter.language.plan.GroupLimit;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.type.BagType;

/**
 * Where a FOREACH uses only the first rows of each group, by ORDER and LIMIT or by TOP, drops most other rows before
 * grouping.
 */
final class InferGroupLimit implements Rule {
    private static final int MOST_ROWS = 1000;

    /** An expression that reads nothing of a bag but its leading rows. */
    private record TopRows(int bag, SortKey key, int count) {}

    @Override
    public String name() {
        return "NestedLimitOptimizer";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!(plan instanceof Project project
                        && project.input() instanceof Group group
                        && group.sides().size() == 1)
                || context.isShared(group)) {
            return Optional.empty();
        }
        Group.Side side = group.sides().get(0);
        if (!side.collects()
                || side.input() instanceof GroupLimit
                || !side.keys().stream().allMatch(Effects::isHarmless)) {
            return Optional.empty();
        }
        List<TopRows> found = new ArrayList<>();
        UnaryOperator<Expression> withoutTopRows = Expressions.rewriter(node -> {
            TopRows topRows = topRows(node);
            if (topRows == null || topRows.bag() != group.keyCount()) {
                return node;
            }
            found.add(topRows);
            return new Constant(null, node.type());
        });
        if (!project.fields().stream()
                        .map(withoutTopRows)
                        .allMatch(rest -> Expressions.readsOnly(rest, column -> column != group.keyCount()))
                || found.size() != 1) {
            return Optional.empty();
        }
        Plan fewer = new GroupLimit(
                side.input(), side.keys(), found.get(0).key(), found.get(0).count(), project.label());
        return Optional.of(project.withInputs(List.of(context.variant(group, group.withInputs(List.of(fewer))))));
    }

    private static @Nullable TopRows topRows(Expression node) {
        if (node instanceof BagLimit limit
                && limit.bag() instanceof BagSort sort
                && sort.keys().get(0).value() instanceof Column) {
            return topRows(sort.bag(), sort.keys().get(0), limit.count());
        }
        if (node instanceof Call call
                && call.function().has(Binding.Trait.PURE)
                && call.function().spec().name().equals("TOP")
                && call.arguments().get(1) instanceof Constant position
                && position.value() instanceof Integer index
                && call.arguments().get(2).type() instanceof BagType bag
                && index >= 0
                && index < bag.schema().size()) {
            boolean descending = call.function().spec().arguments().stream().noneMatch("ASC"::equalsIgnoreCase);
            return topRows(
                    call.arguments().get(2),
                    new SortKey(new Column(index, bag.schema().typeAt(index)), descending, call.span()),
                    call.arguments().get(0));
        }
        return null;
    }

    private static @Nullable TopRows topRows(Expression bag, SortKey key, Expression count) {
        return bag instanceof Column column
                        && count instanceof Constant constant
                        && constant.value() instanceof Number rows
                        && rows.longValue() > 0
                        && rows.longValue() <= MOST_ROWS
                ? new TopRows(column.index(), key, rows.intValue())
                : null;
    }
}

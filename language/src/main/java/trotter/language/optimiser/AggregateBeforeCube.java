package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import trotter.language.catalog.Binding;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.TupleField;
import trotter.language.plan.AggregateCall;
import trotter.language.plan.Distribution;
import trotter.language.plan.Group;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Unnest;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/**
 * Aggregates the rows of a CUBE or ROLLUP by all their dimensions first. Only the states of those groups are then repeated
 * for each subtotal, and merged.
 */
final class AggregateBeforeCube implements Rule {
    private static final Set<String> DIMENSIONS = Set.of("CubeDimensions", "RollupDimensions");

    /** The state of any other aggregate may grow with its rows. */
    private static final Set<String> SMALL_STATES =
            Set.of("COUNT", "COUNT_STAR", "SUM", "AVG", "MIN", "MAX", "STDDEV", "VARIANCE");

    @Override
    public String name() {
        return "AggregateBeforeCube";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        if (!context.isLarge()
                || !(plan instanceof Group group && group.sides().size() == 1)
                || !(group.inputs().get(0) instanceof Project rows && isMovable(rows, context))
                || !(rows.input() instanceof Unnest unnest && !context.isShared(unnest))
                || !(unnest.input() instanceof Project sources && isMovable(sources, context))) {
            return Optional.empty();
        }
        Group.Side side = group.sides().get(0).mapExpressions(Inlining.of(rows.fields()));
        boolean fits = !side.collects()
                && unnest.columns().stream().map(sources.fields()::get).allMatch(AggregateBeforeCube::isDimensions)
                && side.keys().stream().allMatch(key -> isDimension(key, unnest))
                && side.aggregates().stream().allMatch(call -> isDivisible(call) && readsNoDimension(call, unnest));
        return fits ? Optional.of(aggregated(group, side, unnest, sources)) : Optional.empty();
    }

    private static boolean isMovable(Project project, RuleContext context) {
        return !context.isShared(project) && Inlining.isPossible(project.fields()) && Effects.arePure(project.fields());
    }

    private static boolean isDimensions(Expression bag) {
        return bag instanceof Call call
                && DIMENSIONS.contains(call.function().spec().name())
                && Inlining.isPossible(call.arguments())
                && call.arguments().stream()
                        .noneMatch(value -> value.type().kind().isComplex());
    }

    private static boolean isDimension(Expression key, Unnest unnest) {
        return key instanceof TupleField field
                && field.tuple() instanceof Column column
                && unnest.columns().contains(column.index());
    }

    /** A call that is one phase already must stay as it is, since a merge gives results and not states. */
    private static boolean isDivisible(AggregateCall call) {
        return call.phase() == AggregateCall.Phase.WHOLE
                && call.function().has(Binding.Trait.PURE)
                && SMALL_STATES.contains(call.function().spec().name());
    }

    private static boolean readsNoDimension(AggregateCall call, Unnest unnest) {
        return call.expressions().stream()
                .allMatch(value -> Effects.isPure(value)
                        && Expressions.readsOnly(
                                value, column -> !unnest.columns().contains(column)));
    }

    /** @param side the group's side, restated over the columns of the unnest */
    private static Plan aggregated(Group group, Group.Side side, Unnest unnest, Project sources) {
        List<Expression> dimensions = new ArrayList<>();
        List<Expression> expanded = new ArrayList<>();
        for (Expression source : sources.fields()) {
            if (unnest.columns().contains(expanded.size())) {
                List<Expression> keys = new ArrayList<>();
                for (Expression dimension : source.children()) {
                    keys.add(new Column(dimensions.size(), dimension.type()));
                    dimensions.add(dimension);
                }
                expanded.add(source.withChildren(keys));
            } else {
                expanded.add(new Constant(null, source.type()));
            }
        }
        List<AggregateCall> partial = new ArrayList<>();
        List<AggregateCall> merging = new ArrayList<>();
        List<Field> columns = new ArrayList<>(unnest.schema().fields());
        for (AggregateCall call :
                side.mapExpressions(Inlining.of(sources.fields())).aggregates()) {
            Type type = call.function().result().type();
            merging.add(call.merging(new Column(expanded.size(), type)));
            expanded.add(new Column(dimensions.size() + partial.size(), type));
            columns.add(new Field(null, type));
            partial.add(call.partial());
        }
        Plan states = KeyedRows.grouped(
                        List.of(new Group.Side(sources.input(), dimensions, false, partial)),
                        Distribution.DEFAULT,
                        unnest.label())
                .plan();
        Plan subtotals = new Unnest(
                new Project(states, expanded, KeyedRows.unnamed(expanded), sources.label()),
                unnest.columns(),
                Schema.of(columns),
                unnest.label());
        return new Group(
                List.of(new Group.Side(subtotals, side.keys(), false, merging)),
                group.schema(),
                group.distribution(),
                group.label());
    }
}

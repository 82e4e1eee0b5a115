package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.BagFilter;
import trotter.language.expression.BagProject;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/**
 * Works out the conditions of nested filters before rows are grouped, if the bags can then do without the fields that
 * those read.
 */
final class NarrowBags implements Rule {
    @Override
    public String name() {
        return "NarrowBags";
    }

    @Override
    public Optional<Plan> rewrite(Plan plan, RuleContext context) {
        GroupChain chain =
                plan instanceof Project ? GroupChain.endingAt(plan, group -> !context.isShared(group), context) : null;
        // The first projection is the last step that reads the group's own columns.
        if (chain == null
                || chain.steps().stream().filter(Project.class::isInstance).count() > 1) {
            return Optional.empty();
        }
        for (int side = 0; side < chain.group().sides().size(); side++) {
            Group.Side bags = chain.group().sides().get(side);
            Plan narrowed =
                    bags.collects() && bags.input().schema().known() ? narrowed(plan, chain, side, context) : null;
            if (narrowed != null) {
                return Optional.of(narrowed);
            }
        }
        return Optional.empty();
    }

    private static @Nullable Plan narrowed(Plan project, GroupChain chain, int side, RuleContext context) {
        Group group = chain.group();
        int column = group.firstColumn(side);
        List<Expression> read = chain.steps().stream()
                .flatMap(step -> step.expressions().stream())
                .toList();
        List<Expression> conditions = new ArrayList<>();
        Set<Expression> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        read.forEach(each -> addConditions(each, column, seen, conditions));
        if (conditions.isEmpty()
                || !group.sides().get(side).keys().stream()
                        .allMatch(key -> Expressions.readsOnly(
                                key,
                                index -> index
                                        < group.inputs().get(side).schema().size()))
                || !read.stream().allMatch(each -> Expressions.readsOnly(each, any -> true))) {
            return null;
        }

        // Each condition becomes one more field of the bag's rows, which is hidden again from whatever reads them.
        Plan input = group.inputs().get(side);
        List<Expression> row = Expressions.row(input.schema());
        List<Expression> fields = new ArrayList<>(row);
        fields.addAll(conditions);
        List<Field> named = new ArrayList<>(input.schema().fields());
        named.addAll(KeyedRows.unnamed(conditions).fields());
        Column wide = new Column(column, new BagType(Schema.of(named)));
        Type type = group.schema().typeAt(column);
        Expression asWritten = new BagProject(wide, row, type);
        UnaryOperator<Expression> restate = Expressions.rewriter(node -> {
            for (int i = 0;
                    node instanceof BagFilter filter && filter.bag() == asWritten && i < conditions.size();
                    i++) {
                if (filter.condition() == conditions.get(i)) {
                    return new BagProject(
                            new BagFilter(wide, new Column(row.size() + i, SimpleType.BOOLEAN)), row, type);
                }
            }
            return isColumn(node, column) ? asWritten : node;
        });
        RequiredColumns wanted = context.required(project);
        if (fieldsRead(chain, restate, wanted, column) > fieldsRead(chain, UnaryOperator.identity(), wanted, column)) {
            return null;
        }

        List<Group.Side> sides = new ArrayList<>(group.sides());
        Plan rows = new Project(input, List.copyOf(fields), Schema.of(named), group.label());
        sides.set(side, new Group.Side(rows, sides.get(side).keys(), true, List.of()));
        List<Field> columns = new ArrayList<>(group.schema().fields());
        columns.set(column, new Field(columns.get(column).name(), wide.type()));
        Plan result = context.variant(
                group, new Group(List.copyOf(sides), Schema.of(columns), group.distribution(), group.label()));
        for (Plan step : chain.steps()) {
            result = step.withInputs(List.of(result)).mapExpressions(restate);
        }
        return result;
    }

    /** Finds the conditions of the filters that are applied straight to a bag, and that may run on all its rows. */
    private static void addConditions(Expression node, int bag, Set<Expression> seen, List<Expression> conditions) {
        if (seen.add(node)) {
            if (node instanceof BagFilter filter
                    && isColumn(filter.bag(), bag)
                    && !(filter.condition() instanceof Column)
                    && Effects.isHarmless(filter.condition())) {
                conditions.add(filter.condition());
            }
            node.children().forEach(child -> addConditions(child, bag, seen, conditions));
        }
    }

    private static boolean isColumn(Expression expression, int index) {
        return expression instanceof Column column && column.index() == index;
    }

    /** How many fields of the bag's rows are read. */
    private static int fieldsRead(
            GroupChain chain, UnaryOperator<Expression> restate, RequiredColumns wanted, int column) {
        RequiredColumns bag = new ExpressionPruner()
                .whole(chain.filters().stream()
                        .map(Filter::condition)
                        .map(restate)
                        .toList())
                .fields(chain.fields().stream().map(restate).toList(), wanted)
                .required()
                .field(column);
        return bag == null
                ? 0
                : bag.whole()
                        ? chain.group().schema().typeAt(column).inner().size()
                        : bag.fields().size();
    }
}

package trotter.language.analysis;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import trotter.language.expression.And;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Conditional;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Or;
import trotter.language.expression.Tail;
import trotter.language.optimiser.Effects;
import trotter.language.optimiser.Equivalence;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Window;
import trotter.language.plan.WindowCall;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Term;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/**
 * The windows of one FOREACH. While its expressions are analysed, the result of each window is a column with a negative
 * number. The projection is then cut in three: what the windows and the output need of each row, a {@link Window} for each
 * way of sorting the rows, and the output.
 */
final class Windows {
    private record Use(WindowCall call, Type type, Sorting sorting) {
        boolean ignoresOrder() {
            return call instanceof WindowCall.Aggregate aggregate
                    && aggregate.frame().isWholePartition();
        }
    }

    /** The keys of a window, as columns of the first projection. */
    private record Sorting(List<Column> partition, List<Window.Key> order) {
        int size() {
            return partition.size() + order.size();
        }

        boolean serves(Use use) {
            return partition.equals(use.sorting.partition)
                    && (use.ignoresOrder() || directions().equals(use.sorting.directions()));
        }

        /** The order without the places in the script. */
        private List<List<Object>> directions() {
            return order.stream()
                    .map(key -> List.<Object>of(key.column(), key.descending(), key.nullIsGreatest()))
                    .toList();
        }
    }

    private final List<Use> uses = new ArrayList<>();

    /** The fields of the first projection. */
    private final List<Expression> inputs = new ArrayList<>();

    static TypedExpression translate(Term.Windowed term, Scope scope) {
        if (scope.block() == null || scope.row().outer() != null) {
            throw Diagnostic.error("a window can stand only in the GENERATE of a relation", term.span())
                    .withLabel(
                            scope.block() == null
                                    ? "GENERATE it AS a field in a FOREACH first, and use that field here"
                                    : "leave out the GROUP and the nested operator, and write PARTITION BY the group's key")
                    .exception();
        }
        return scope.block().windows().add(term, scope);
    }

    private TypedExpression add(Term.Windowed term, Scope scope) {
        WindowFunctions.Bound function = new WindowFunctions(term, scope).bind();
        List<Column> partition = new ArrayList<>();
        for (TypedExpression key : scope.expandAll(term.partition())) {
            Keys.requireSimple(key.type(), "a window", key.span());
            partition.add(input(key.whole().expression()));
        }
        List<Window.Key> order = new ArrayList<>();
        for (Term.WindowKey key : term.order()) {
            TypedExpression value = scope.value(key.value());
            Keys.requireSimple(value.type(), "a window", value.span());
            Column column = input(Coercions.toKindOf(value, Types.ordered(value.type())));
            order.add(new Window.Key(column, key.descending(), key.nullsFirst() == key.descending(), value.span()));
        }
        List<Column> arguments = function.arguments().stream().map(this::input).toList();
        if (inputs.stream().anyMatch(Windows::hasWindow)) {
            inputs.removeIf(Windows::hasWindow);
            throw Diagnostic.error("a window cannot be inside another", term.span())
                    .withLabel("GENERATE the inner one AS a field in a FOREACH of its own")
                    .exception();
        }
        WindowCall call = function.call().apply(arguments);
        uses.add(new Use(call, function.type(), new Sorting(partition, order)));
        Expression result = new Column(-uses.size(), function.type());
        if (call instanceof WindowCall.Aggregate aggregate
                && aggregate.function().isLongSum()) {
            result = new Cast(result, result.type(), Cast.Mode.IMPLICIT, aggregate.span());
        }
        return TypedExpression.of(result, term.span());
    }

    /** The steps that give what a projection with these windows in its fields would. */
    Plan plan(Project output) {
        if (uses.isEmpty()) {
            return output;
        }
        List<Expression> fields = new ArrayList<>();
        Map<Expression, Expression> moved = new IdentityHashMap<>();
        output.fields().forEach(field -> fields.add(move(field, true, moved)));
        List<Field> columns = new ArrayList<>();
        inputs.forEach(input -> columns.add(new Field(null, input.type())));
        Plan plan = new Project(output.input(), List.copyOf(inputs), Schema.of(List.copyOf(columns)), output.label());
        int[] places = new int[uses.size()];
        for (Sorting sorting : sortings()) {
            List<WindowCall> calls = new ArrayList<>();
            for (int i = 0; i < uses.size(); i++) {
                if (places[i] == 0 && sorting.serves(uses.get(i))) {
                    calls.add(uses.get(i).call);
                    columns.add(new Field(null, uses.get(i).type));
                    places[i] = columns.size();
                }
            }
            plan = new Window(
                    plan, sorting.partition, sorting.order, calls, Schema.of(List.copyOf(columns)), output.label());
        }
        UnaryOperator<Expression> place =
                Expressions.rewriter(node -> node instanceof Column column && column.index() < 0
                        ? new Column(places[-column.index() - 1] - 1, column.type())
                        : node);
        return new Project(plan, fields.stream().map(place).toList(), output.schema(), output.label());
    }

    /** The fewest that serve every window. Those with fewer keys come first, so one with none sees the input's order. */
    private List<Sorting> sortings() {
        List<Use> longestFirst = new ArrayList<>(uses);
        longestFirst.sort((one, other) -> other.sorting.size() - one.sorting.size());
        List<Sorting> sortings = new ArrayList<>();
        for (Use use : longestFirst) {
            if (sortings.stream().noneMatch(sorting -> sorting.serves(use))) {
                sortings.add(0, use.sorting);
            }
        }
        return sortings;
    }

    /**
     * Restates an expression over the first projection. A call on a bag is made there, so that a GROUP before it can fold
     * the bag, and no bag is sorted.
     *
     * @param always whether it is evaluated for every row
     */
    private Expression move(Expression expression, boolean always, Map<Expression, Expression> moved) {
        Expression result = moved.get(expression);
        if (result == null) {
            List<Expression> children = new ArrayList<>(expression.children());
            boolean readsBag = always
                    && expression instanceof Call
                    && children.stream().anyMatch(child -> child.type().kind() == Kind.BAG);
            if ((readsBag || expression instanceof Column || expression instanceof Tail) && !hasWindow(expression)) {
                result = input(expression);
            } else {
                boolean lazy =
                        expression instanceof And || expression instanceof Or || expression instanceof Conditional;
                for (int i = 0; i < children.size(); i++) {
                    children.set(i, move(children.get(i), always && (i == 0 || !lazy), moved));
                }
                result = expression.withChildren(List.copyOf(children));
            }
            moved.put(expression, result);
        }
        return result;
    }

    /** The column of the first projection that holds a value. */
    private Column input(Expression value) {
        int index = 0;
        while (index < inputs.size() && !isSame(inputs.get(index), value)) {
            index++;
        }
        if (index == inputs.size()) {
            inputs.add(value);
        }
        return new Column(index, value.type());
    }

    /** Whether two expressions are sure to agree, although the script has them in different places. */
    private static boolean isSame(Expression one, Expression other) {
        return one == other || (Equivalence.same(one, other) && Effects.isPure(one));
    }

    private static boolean hasWindow(Expression expression) {
        return Expressions.any(expression, node -> node instanceof Column column && column.index() < 0);
    }
}

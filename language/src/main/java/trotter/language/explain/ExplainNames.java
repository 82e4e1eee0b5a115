package trotter.language.explain;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Spread;
import trotter.language.plan.AggregateCall;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Unnest;
import trotter.language.plan.Window;
import trotter.language.plan.WindowCall;
import trotter.language.type.Field;

/** What EXPLAIN calls the columns of each node. The optimiser makes many that the script never named. */
final class ExplainNames {
    /** A column without a name is called by its expression, if that is no longer than this. */
    private static final int LONGEST_NAME = 60;

    private final Map<Plan, ExpressionText> rows = new IdentityHashMap<>();

    /** Names the columns of a node whose inputs have been added. */
    void add(Plan plan) {
        List<String> computed = computedNames(plan);
        List<String> names = new ArrayList<>();
        for (Field field : plan.schema().fields()) {
            int i = names.size();
            names.add(Objects.requireNonNullElse(
                    field.name(),
                    i < computed.size() && computed.get(i).length() <= LONGEST_NAME ? computed.get(i) : "$" + i));
        }
        rows.put(plan, new ExpressionText(names));
    }

    /** Writes expressions over a node's rows. */
    ExpressionText row(Plan plan) {
        return Objects.requireNonNull(rows.get(plan));
    }

    List<String> aggregates(Group.Side side) {
        ExpressionText row = row(side.input());
        return side.aggregates().stream()
                .map(aggregate -> aggregate.phase() == AggregateCall.Phase.MERGE
                        ? row.list(aggregate.fields())
                        : aggregate.function().spec().name() + "("
                                + (aggregate.fields().isEmpty() ? "*" : row.list(aggregate.fields()))
                                + (aggregate.filter() == null ? "" : " IF " + row.of(aggregate.filter())) + ")")
                .toList();
    }

    List<String> calls(Window window) {
        ExpressionText row = row(window.input());
        List<String> calls = new ArrayList<>();
        for (WindowCall call : window.calls()) {
            if (call instanceof WindowCall.Aggregate aggregate) {
                calls.add(aggregate.function().spec().name() + "(" + row.list(call.arguments()) + ")");
            } else if (call instanceof WindowCall.Offset offset) {
                calls.add((offset.rows() < 0 ? "LAG(" : "LEAD(") + row.of(offset.value()) + ", "
                        + Math.abs(offset.rows()) + ")");
            } else {
                calls.add(call + "()");
            }
        }
        return calls;
    }

    /** How a node makes its leading columns, as far as that can be said. */
    private List<String> computedNames(Plan plan) {
        if (plan instanceof Project project) {
            return project.fields().stream()
                    .takeWhile(field -> !(field instanceof Spread))
                    .map(field -> computedName(field, project.input()))
                    .toList();
        }
        if (plan instanceof Group group) {
            List<String> names = new ArrayList<>();
            Group.Side first = group.sides().get(0);
            first.keys().forEach(key -> names.add(computedName(key, first.input())));
            group.sides().forEach(side -> names.addAll(side.collects() ? List.of("bag") : aggregates(side)));
            return names;
        }
        if (plan instanceof Window window) {
            List<String> names = new ArrayList<>();
            for (int i = 0; i < window.input().schema().size(); i++) {
                names.add(row(window.input()).name(i));
            }
            names.addAll(calls(window));
            return names;
        }
        if (plan instanceof Join) {
            List<String> names = new ArrayList<>();
            for (Plan input : plan.inputs()) {
                for (int i = 0; i < input.schema().size(); i++) {
                    String name = row(input).name(i);
                    names.add(name.startsWith("$") ? "$" + names.size() : name);
                }
            }
            return names;
        }
        boolean keepsColumns = plan instanceof Unnest
                || (plan.inputs().size() == 1
                        && plan.schema() == plan.inputs().get(0).schema());
        return keepsColumns
                ? IntStream.range(0, plan.schema().size())
                        .mapToObj(row(plan.inputs().get(0))::name)
                        .toList()
                : List.of();
    }

    private String computedName(Expression value, Plan input) {
        String text = row(input).of(value);
        return value instanceof Column || value instanceof Call || value instanceof Constant || text.indexOf(' ') < 0
                ? text
                : "[" + text + "]";
    }
}

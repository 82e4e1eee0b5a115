package trotter.lint;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import trotter.engine.task.Check;
import trotter.formats.text.Delimiter;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Limit;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Sink;
import trotter.language.plan.Sort;
import trotter.language.plan.Unnest;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Kind;

/** Finds the STOREs at which {@code pig.checks.store} stops because the script itself puts the delimiter into a value. */
final class MovedColumns {
    /** A nested alias may be used twice in each of many steps, so the search of one expression must end somewhere. */
    private static final int MOST_CALLS = 4;

    private final Map<Plan, Map<Integer, Set<String>>> known = new IdentityHashMap<>();

    Stream<Span> in(CheckedStatement checked) {
        return checked.stores(store -> store.uses("PigStorage")
                && Check.STORE.stops(checked.settings())
                && checked.sinks().stream()
                        .anyMatch(sink -> moves(sink, store.format().arguments())));
    }

    private boolean moves(Sink sink, List<String> arguments) {
        int width = sink.input().schema().size();
        try {
            String delimiter = new String(
                    (arguments.isEmpty() ? Delimiter.TAB : Delimiter.parse(arguments.get(0))).bytes(),
                    StandardCharsets.UTF_8);
            return width > 1
                    && constants(sink.input()).entrySet().stream()
                            .anyMatch(column -> column.getValue().stream()
                                    .anyMatch(text -> text.contains("\n")
                                            || text.contains("\r")
                                            || (column.getKey() < width - 1 && text.contains(delimiter))));
        } catch (ScriptException unknownDelimiter) {
            return false;
        }
    }

    /** The constant texts that become a part of each column's values. A column without any is left out. */
    private Map<Integer, Set<String>> constants(Plan plan) {
        Map<Integer, Set<String>> columns = known.get(plan);
        if (columns != null) {
            return columns;
        }
        columns = new HashMap<>();
        if (plan instanceof Project project
                && project.fields().size() == project.schema().size()) {
            Map<Integer, Set<String>> input = constants(project.input());
            for (int column = 0; column < project.fields().size(); column++) {
                Set<String> texts = constants(project.fields().get(column), input, 0);
                if (!texts.isEmpty()) {
                    columns.put(column, texts);
                }
            }
        } else if (plan instanceof Unnest unnest) {
            columns.putAll(constants(unnest.input()));
            columns.keySet().removeAll(unnest.columns());
        } else if (plan instanceof Filter
                || plan instanceof Sort
                || plan instanceof Limit
                || plan instanceof Distinct) {
            columns = constants(plan.inputs().get(0));
        }
        known.put(plan, columns);
        return columns;
    }

    private static Set<String> constants(Expression value, Map<Integer, Set<String>> input, int calls) {
        if (value instanceof Constant constant && constant.value() instanceof String text) {
            return Set.of(text);
        } else if (value instanceof Column column) {
            return input.getOrDefault(column.index(), Set.of());
        }
        return calls == MOST_CALLS
                ? Set.of()
                : copiedOperands(value)
                        .flatMap(operand -> constants(operand, input, calls + 1).stream())
                        .collect(Collectors.toSet());
    }

    /** The operands whose text the result holds. */
    private static Stream<Expression> copiedOperands(Expression value) {
        if (value instanceof Cast cast && cast.type().kind() == Kind.CHARARRAY) {
            return Stream.of(cast.operand());
        } else if (value instanceof Conditional choice) {
            return choice.results().stream();
        } else if (value instanceof Call call) {
            Stream<Expression> arguments = call.arguments().stream();
            return switch (call.function().spec().name()) {
                case "CONCAT", "SPRINTF" -> arguments;
                case "BagToString", "ToString" -> arguments.skip(1);
                default -> Stream.empty();
            };
        }
        return Stream.empty();
    }
}

package trotter.lint;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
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
    /** A field may be used twice in each of many steps, so the search must end somewhere. */
    private static final int MOST_CALLS = 4;

    private MovedColumns() {}

    static Stream<Span> in(CheckedStatement checked) {
        return checked.stores(store -> store.uses("PigStorage")
                && Check.STORE.stops(checked.settings())
                && checked.sinks().stream()
                        .anyMatch(sink -> moves(sink, store.format().arguments())));
    }

    private static boolean moves(Sink sink, List<String> arguments) {
        int width = sink.input().schema().size();
        try {
            String delimiter = new String(
                    (arguments.isEmpty() ? Delimiter.TAB : Delimiter.parse(arguments.get(0))).bytes(),
                    StandardCharsets.UTF_8);
            return width > 1
                    && IntStream.range(0, width)
                            .anyMatch(column -> constants(sink.input(), column, 0)
                                    .anyMatch(text -> text.contains("\n")
                                            || text.contains("\r")
                                            || (column < width - 1 && text.contains(delimiter))));
        } catch (ScriptException unknownDelimiter) {
            return false;
        }
    }

    /** The constant texts that become a part of a column's values. */
    private static Stream<String> constants(Plan plan, int column, int calls) {
        if (plan instanceof Project project
                && project.fields().size() == project.schema().size()) {
            return project.fields().stream()
                    .skip(column)
                    .limit(1)
                    .flatMap(field -> constants(field, project.input(), calls));
        }
        boolean passes = plan instanceof Filter
                || plan instanceof Sort
                || plan instanceof Limit
                || plan instanceof Distinct
                || (plan instanceof Unnest unnest && !unnest.columns().contains(column));
        return passes ? constants(plan.inputs().get(0), column, calls) : Stream.empty();
    }

    private static Stream<String> constants(Expression value, Plan input, int calls) {
        if (value instanceof Constant constant && constant.value() instanceof String text) {
            return Stream.of(text);
        } else if (value instanceof Column column) {
            return constants(input, column.index(), calls);
        }
        return calls == MOST_CALLS
                ? Stream.empty()
                : copiedOperands(value).flatMap(operand -> constants(operand, input, calls + 1));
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

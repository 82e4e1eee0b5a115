package trotter.lint;

import static trotter.lint.Difference.changes;
import static trotter.lint.Difference.extension;
import static trotter.lint.Difference.on;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import trotter.engine.builtin.Builtins;
import trotter.language.catalog.Binding;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.source.Span;
import trotter.language.syntax.Statement;
import trotter.language.type.BagType;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Differences in calls. */
final class FunctionDifferences {
    /** The functions whose result Apache Pig names. */
    private static final String NAMED =
            "UPPER|LOWER|ABS|ROUND|SQRT|CBRT|FLOOR|CEIL|LOG|LOG10|EXP|A?(SIN|COS|TAN)H?|RANDOM|REGEX_EXTRACT(_ALL)?|Get[A-Z]\\w+|\\w+sBetween|\\w+Duration|ToString|ToUnixTime|ToMilliSeconds|TOTUPLE|BagToTuple";

    private FunctionDifferences() {}

    static List<Difference> all() {
        return List.of(
                extension(
                        "analytics/median-quantile-and-spread",
                        "Apache Pig does not have this function",
                        "REGISTER a function of your own",
                        on(Call.class),
                        checked -> checked.expressions(Call.class)
                                .filter(call -> call.function().has(Binding.Trait.ADDITION))
                                .map(Call::span)),
                changes(
                        "everyday/a-call-gets-no-numbered-name",
                        "a function's result has no name in this schema; Apache Pig makes one up, such as org.apache.pig.builtin.upper_name_46",
                        "name it with AS",
                        on(Statement.Describe.class, Statement.Store.class),
                        checked -> checked.ifAny(checked.input().stream()
                                .filter(input -> showsNames(checked) && hasNamelessCall(input)))),
                extension(
                        "aggregates/cov-works-after-group",
                        "Apache Pig fails at COV after a GROUP",
                        "compute it from sums",
                        on(Call.class),
                        checked -> checked.calls("COV")
                                .filter(call -> PlanDifferences.readsGroups(checked))
                                .map(Call::span)),
                extension(
                        "aggregates/the-function-distinct-works-after-group",
                        "Apache Pig can fail at the function Distinct after a GROUP",
                        "write DISTINCT in a nested block",
                        on(Call.class),
                        checked -> checked.calls("Distinct")
                                .filter(call -> PlanDifferences.readsGroups(checked))
                                .map(Call::span)),
                changes(
                        "function-corners/cov-of-large-values-keeps-its-digits",
                        "COR and COV keep their digits on large values; Apache Pig loses them",
                        "compare the results with a tolerance",
                        on(Call.class),
                        checked -> checked.calls("COR", "COV").map(Call::span)),
                extension(
                        "collections/bagtostring-takes-a-bag-without-a-schema",
                        "Apache Pig fails at BagToString of a bag without a schema",
                        "cast the bag to one with fields",
                        on(Call.class),
                        checked -> checked.calls("BagToString")
                                .filter(call -> checked.typesKnown()
                                        && call.arguments().get(0).type() instanceof BagType bag
                                        && bag.schema().size() == 0)
                                .map(Call::span)),
                changes(
                        "math/round-of-int-and-long-keeps-every-digit",
                        "rounding a whole number keeps every digit; Apache Pig rounds through float, which changes numbers over 16,777,216",
                        "if this is a division, cast an operand to (double) first",
                        on(Call.class),
                        checked -> checked.calls("ROUND", "ROUND_TO")
                                .filter(call -> List.of(Kind.INT, Kind.LONG)
                                        .contains(uncast(call).kind()))
                                .map(Call::span)),
                changes(
                        "microseconds/text-has-six-digits-where-a-datetime-needs-them",
                        "this pattern reads microseconds, which then count in keys, order and output; Apache Pig cuts them",
                        "for Apache Pig's results: ToDate(ToMilliSeconds(...))",
                        on(Call.class),
                        checked -> checked.calls("ToDate")
                                .filter(call -> call.arguments().stream()
                                        .skip(1)
                                        .limit(1)
                                        .anyMatch(pattern -> pattern instanceof Constant text
                                                && String.valueOf(text.value()).contains("SSSS")))
                                .map(Call::span)),
                changes(
                        "strings/indexof-casts-an-untyped-field",
                        "INDEXOF casts this untyped field; Apache Pig gives null",
                        "declare it a chararray, and both agree",
                        on(Call.class),
                        checked -> untyped(checked, "INDEXOF")),
                extension(
                        "strings/ucfirst-and-lcfirst-cast-an-untyped-field",
                        "Apache Pig fails at UCFIRST or LCFIRST of an untyped field",
                        "cast it with (chararray)",
                        on(Call.class),
                        checked -> untyped(checked, "UCFIRST", "LCFIRST")),
                changes(
                        "function-calls/a-call-without-arguments-gets-the-whole-row",
                        "a call without arguments gets the whole row; Apache Pig gives it only the fields that the script reads",
                        "if the function reads its input, pass it the fields",
                        on(Call.class),
                        checked -> checked.expressions(Call.class)
                                .filter(call -> call.function().has(Binding.Trait.READS_ROW)
                                        && !new Builtins()
                                                .has(call.function().spec().name()))
                                .map(Call::span)));
    }

    private static boolean showsNames(CheckedStatement checked) {
        return checked.statement() instanceof Statement.Describe
                || checked.stores()
                        .anyMatch(store ->
                                store.uses("JsonStorage") || store.has("-schema") || store.has("WRITE_OUTPUT_HEADER"));
    }

    private static boolean hasNamelessCall(Plan plan) {
        return plan instanceof Project project
                && IntStream.range(0, project.schema().size())
                        .anyMatch(
                                column -> project.schema().fields().get(column).name() == null
                                        && project.fields().get(column) instanceof Call call
                                        && call.function().spec().name().matches(NAMED));
    }

    private static Stream<Span> untyped(CheckedStatement checked, String... names) {
        return checked.calls(names)
                .filter(call -> checked.typesKnown() && uncast(call).kind() == Kind.BYTEARRAY)
                .map(Call::span);
    }

    /** The type of the first argument as the script gives it, before any cast that the call implies. */
    private static Type uncast(Call call) {
        Expression argument = call.arguments().get(0);
        return argument instanceof Cast cast
                        && !cast.span()
                                .text()
                                .matches("(?is)\\(\\s*" + cast.type().kind() + "\\s*\\).*")
                ? cast.operand().type()
                : argument.type();
    }
}

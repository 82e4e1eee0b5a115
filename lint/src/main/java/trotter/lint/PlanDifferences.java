package trotter.lint;

import static trotter.lint.Difference.changes;
import static trotter.lint.Difference.extension;
import static trotter.lint.Difference.on;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.BagLimit;
import trotter.language.expression.BagSort;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Matches;
import trotter.language.optimiser.Optimiser;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.RequiredColumns;
import trotter.language.plan.Sink;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;
import trotter.language.syntax.GenerateItem;
import trotter.language.syntax.NestedOperation;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Differences in what operators and expressions mean. */
final class PlanDifferences {
    private static final String MOVED = "check what reads the later columns: it may have made up for that";

    private PlanDifferences() {}

    static List<Difference> all() {
        return List.of(
                extension(
                        "corners/a-nested-limit-reads-the-outer-row",
                        "Apache Pig rejects a nested LIMIT by a field of the outer row",
                        "use a constant or a scalar",
                        on(BagLimit.class),
                        checked -> checked.expressions(BagLimit.class)
                                .filter(limit -> Expressions.any(limit.count(), Column.class::isInstance))
                                .map(BagLimit::span)),
                changes(
                        "corners/the-tighter-of-two-nested-limits-holds",
                        "both nested LIMITs apply; after an ORDER, Apache Pig applies only the last",
                        "keep the one that you mean",
                        on(BagLimit.class),
                        checked -> checked.expressions(BagLimit.class)
                                .filter(last -> last.bag() instanceof BagLimit first && first.bag() instanceof BagSort)
                                .map(BagLimit::span)),
                extension(
                        "nested/alias-of-a-tuple-field",
                        "Apache Pig rejects a nested alias for a tuple's field",
                        "write the field where the alias is used",
                        on(NestedOperation.Value.class),
                        checked -> checked.syntax(NestedOperation.Value.class)
                                .filter(value -> isTupleField(value.term(), checked))
                                .map(NestedOperation::span)),
                changes(
                        "expressions/biginteger-with-a-fraction-gives-bigdecimal",
                        "a biginteger with a float or double is a bigdecimal; Apache Pig cuts the fraction",
                        "cast to (biginteger) if you want it cut",
                        on(Arithmetic.class, Comparison.class),
                        checked -> checked.ifAny(checked.expressions(Expression.class)
                                .filter(node -> (node instanceof Arithmetic || node instanceof Comparison)
                                        && widensBoth(node.children())))),
                changes(
                        "analysis/union-of-biginteger-and-double-keeps-the-fraction",
                        "a UNION of biginteger and double is a bigdecimal; Apache Pig cuts the fraction",
                        "cast to (biginteger) first if you want it cut",
                        on(Union.class),
                        checked -> checked.ifPlan(
                                Union.class,
                                union -> IntStream.range(0, union.schema().size())
                                        .anyMatch(column -> widensBoth(union.inputs().stream()
                                                .flatMap(input -> source(input, column))
                                                .toList())))),
                changes(
                        "expressions/quotes-and-backslash-t-in-a-pattern-mean-what-java-says",
                        "this pattern means what Java says; Apache Pig drops its double quotes and reads \\t as the letter t",
                        "start the pattern with ^, and both follow Java",
                        on(Matches.class),
                        checked -> checked.expressions(Matches.class)
                                .filter(match -> match.pattern() instanceof Constant pattern
                                        && isMisread(String.valueOf(pattern.value())))
                                .map(Matches::span)),
                changes(
                        "expressions/matches-on-two-constants",
                        "MATCHES works on two constants; Apache Pig gives null",
                        "expect rows to pass that did not before",
                        on(Matches.class),
                        checked -> checked.expressions(Matches.class)
                                .filter(match ->
                                        match.text() instanceof Constant && match.pattern() instanceof Constant)
                                .map(Matches::span)),
                changes(
                        "foreach/casting-a-tuple-leaves-the-original-alone",
                        "casting this tuple leaves its other use alone; Apache Pig changes both",
                        "cast both if you want both changed",
                        on(Project.class),
                        checked -> checked.plans(Project.class)
                                .flatMap(project -> project.fields().stream()
                                        .flatMap(field -> field instanceof Cast cast
                                                        && cast.operand() instanceof Column column
                                                        && column.type().kind() == Kind.TUPLE
                                                        && project.fields().contains(column)
                                                ? Stream.of(cast.span())
                                                : Stream.empty()))),
                changes(
                        "foreach/flatten-of-a-null-first-branch-fills-every-column",
                        "FLATTEN of null fills every column; Apache Pig can give one null, which moves later columns",
                        MOVED,
                        on(Operation.Foreach.class),
                        checked -> flattenedBeforeOthers(checked)
                                .filter(item -> item.term() instanceof Term.Bincond choice
                                        && choice.ifTrue() instanceof Term.Literal first
                                        && first.value() == null)
                                .map(GenerateItem::span)),
                changes(
                        "foreach/flatten-of-a-null-untyped-map-gives-two-nulls",
                        "FLATTEN of a null map gives two nulls; Apache Pig gives one, which moves later columns",
                        MOVED,
                        on(Unnest.class),
                        checked -> checked.ifPlan(
                                Unnest.class,
                                unnest -> unnest.columns().stream()
                                        .anyMatch(column -> column
                                                        < unnest.schema().size() - 1
                                                && unnest.input().schema().typeAt(column) instanceof MapType map
                                                && !map.declared()))),
                changes(
                        "corners/flatten-of-a-map-repeats-rows-even-if-its-columns-go-unused",
                        "FLATTEN of a map gives a row for each key; Apache Pig can give one, since a later FOREACH reads neither key nor value",
                        "leave the FLATTEN out if you want one row",
                        on(Unnest.class),
                        checked -> checked.ifPlan(
                                Unnest.class,
                                unnest -> unnest.columns().stream()
                                        .anyMatch(column -> unnest.input()
                                                                .schema()
                                                                .typeAt(column)
                                                                .kind()
                                                        == Kind.MAP
                                                && goesUnread(unnest, column, checked)))),
                changes(
                        "analysis/flatten-of-a-choice-between-bags-of-different-widths",
                        "FLATTEN has the columns of the widest bag; Apache Pig declares the first one's, and moves later columns",
                        "give both bags the same number of fields",
                        on(Unnest.class),
                        checked -> checked.ifPlan(
                                Unnest.class,
                                unnest -> unnest.columns().stream()
                                        .flatMap(column -> source(unnest.input(), column))
                                        .anyMatch(bag -> bag instanceof Conditional choice
                                                && width(choice.results().get(0).type()) > 0
                                                && width(choice.results().get(0).type()) < width(choice.type())))),
                changes(
                        "analysis/named-flatten-before-other-columns-is-padded-and-cut",
                        "this gives exactly the named columns; Apache Pig gives as many as the tuple has, which moves later columns",
                        "this matters only for a tuple of another length; put the FLATTEN last, and both agree",
                        on(Operation.Foreach.class),
                        checked -> flattenedBeforeOthers(checked)
                                .filter(item -> item.schema() != null && variesInWidth(item.term(), checked))
                                .map(GenerateItem::span)),
                changes(
                        "corners/cube-by-the-least-text",
                        "CUBE by a MIN or MAX keeps its type; Apache Pig declares a double, and fails on text",
                        "cast the MIN or MAX to the type that you want",
                        on(Operation.Cube.class),
                        checked -> checked.syntax(Operation.Cube.class)
                                .filter(cube -> checked.calls("CubeDimensions", "RollupDimensions")
                                        .flatMap(call -> call.arguments().stream())
                                        .anyMatch(dimension -> isExtreme(dimension, checked)))
                                .map(Operation::span)),
                changes(
                        "join/bigdecimal-keys-match-by-value",
                        "bigdecimal keys such as 1.5 and 1.50 always match; Apache Pig sometimes loses the match",
                        "expect more matches if the keys differ in scale",
                        on(Join.class),
                        checked -> checked.ifAny(checked.plans(Join.class)
                                .flatMap(join -> join.sides().get(0).keys().stream())
                                .filter(key -> key.type().kind() == Kind.BIGDECIMAL))));
    }

    /** Whether the statement is a FOREACH straight after a GROUP. */
    static boolean readsGroups(CheckedStatement checked) {
        return checked.plans(Project.class)
                .anyMatch(project -> project.input() instanceof Project groups && groups.input() instanceof Group);
    }

    private static boolean isTupleField(Term term, CheckedStatement checked) {
        return term instanceof Term.Dereference field
                && field.fields().size() == 1
                && field.base() instanceof Term.Named base
                && columns(checked, base).anyMatch(column -> column.type().kind() == Kind.TUPLE);
    }

    /** What a projection computes for a column. */
    private static Stream<Expression> source(Plan plan, int column) {
        return plan instanceof Project project
                ? project.fields().stream().skip(column).limit(1)
                : Stream.empty();
    }

    private static boolean widensBoth(List<Expression> operands) {
        List<Kind> from = operands.stream()
                .filter(operand -> operand instanceof Cast && operand.type().kind() == Kind.BIGDECIMAL)
                .map(cast -> cast.children().get(0).type().kind())
                .toList();
        return from.contains(Kind.BIGINTEGER) && (from.contains(Kind.DOUBLE) || from.contains(Kind.FLOAT));
    }

    /** Apache Pig leaves a pattern to Java if it has anchors, lazy repeats, flags or classes such as {@code \d}. */
    private static boolean isMisread(String pattern) {
        String bare = pattern.replaceAll("\\\\[^A-Za-z]|\\[[^]]*]", "_");
        return (bare.contains("\"") || bare.contains("\\t"))
                && !bare.matches("(?s).*([$^]|[*+?(]\\?|\\\\[A-Za-su-z]).*");
    }

    private static Stream<GenerateItem> flattenedBeforeOthers(CheckedStatement checked) {
        return checked.syntax(Operation.Foreach.class)
                .flatMap(foreach ->
                        foreach.items().stream().limit(foreach.items().size() - 1))
                .filter(GenerateItem::flatten);
    }

    /** A regular expression gives the same number of groups for every row. */
    private static boolean variesInWidth(Term term, CheckedStatement checked) {
        Stream<Type> types = term instanceof Term.Named named
                ? columns(checked, named).map(Field::type)
                : checked.expressions(Call.class)
                        .filter(call -> call.span().equals(term.span())
                                && !call.function().spec().name().equals("REGEX_EXTRACT_ALL"))
                        .map(Call::type);
        return types.anyMatch(
                type -> type instanceof TupleType tuple && tuple.schema().size() == 0);
    }

    private static Stream<Field> columns(CheckedStatement checked, Term.Named name) {
        return checked.input().stream()
                .flatMap(input -> input.schema().fields().stream())
                .filter(column -> name.name().equals(column.name()));
    }

    private static boolean goesUnread(Unnest unnest, int column, CheckedStatement checked) {
        return checked.later()
                .filter(later ->
                        later.statement() instanceof Statement.Dump || later.statement() instanceof Statement.Store)
                .flatMap(later -> later.input().stream())
                .map(output -> Optimiser.requiredColumns(
                                new Query(List.of(new Sink(0, output, new Sink.Dump(), output.label()))))
                        .get(unnest))
                .anyMatch(needs -> needs != null
                        && RequiredColumns.NO_FIELDS.equals(
                                Objects.requireNonNullElse(needs.field(column), RequiredColumns.NO_FIELDS)));
    }

    private static int width(Type type) {
        return type instanceof BagType bag ? bag.schema().size() : 0;
    }

    private static boolean isExtreme(Expression dimension, CheckedStatement checked) {
        return dimension instanceof Column column
                && column.type().kind() != Kind.DOUBLE
                && checked.input().stream()
                        .flatMap(input -> source(input, column.index()))
                        .anyMatch(value -> value instanceof Call call
                                && List.of("MIN", "MAX")
                                        .contains(call.function().spec().name()));
    }
}

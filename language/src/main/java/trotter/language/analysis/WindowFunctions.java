package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import trotter.language.catalog.Binding;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.WindowFrame;
import trotter.language.plan.WindowCall;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.syntax.Name;
import trotter.language.syntax.Term;
import trotter.language.type.BagType;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Checks a call before OVER, and gives it its arguments and type. */
record WindowFunctions(Term.Windowed term, Scope scope) {
    private static final List<String> AGGREGATES =
            List.of("SUM", "COUNT", "COUNT_STAR", "AVG", "MIN", "MAX", "STDDEV", "VARIANCE");
    private static final List<String> OTHERS = List.of("ROW_NUMBER", "RANK", "DENSE_RANK", "LAG", "LEAD");

    /** @param call makes the call once its arguments have become columns */
    record Bound(List<Expression> arguments, Type type, Function<List<Column>, WindowCall> call) {}

    Bound bind() {
        Name written = term.call().function();
        String name = definedName().replace(Calls.PACKAGE, "");
        List<Term> arguments = term.call().arguments();
        if (AGGREGATES.contains(name)) {
            return aggregate(name, arguments);
        } else if (!OTHERS.contains(name)) {
            throw unknown(written).exception();
        } else if (term.frame() != null) {
            throw Diagnostic.error(name + " reads no frame", term.span())
                    .withLabel("leave out ROWS and what follows it")
                    .exception();
        } else if (name.equals("LAG") || name.equals("LEAD")) {
            return offset(name, arguments);
        } else if (!arguments.isEmpty()) {
            throw wrongArguments(name + "() OVER (ORDER BY field)");
        }
        return new Bound(List.of(), SimpleType.LONG, columns -> WindowCall.Numbering.valueOf(name));
    }

    private String definedName() {
        return scope.environment()
                .function(term.call().function().text(), List.of())
                .name();
    }

    private Bound aggregate(String written, List<Term> terms) {
        boolean everyRow = written.equals("COUNT_STAR")
                || (written.equals("COUNT") && terms.size() == 1 && terms.get(0) instanceof Term.Star);
        if (!everyRow && terms.size() != 1) {
            throw wrongArguments(written + (written.equals("COUNT") ? "(*) or COUNT" : "") + "(field)");
        }
        List<TypedExpression> values = everyRow ? List.of() : List.of(scope.value(terms.get(0)));
        values.forEach(value -> checkValue(written, value));
        // The aggregate is bound as it would be after a GROUP, to a bag of the values.
        Type bag = new BagType(TypedExpression.schema(values));
        TypedExpression result = Calls.builtin(
                everyRow ? Calls.PACKAGE + "COUNT_STAR" : definedName(),
                List.of(TypedExpression.of(new Constant(null, bag), term.span())),
                term.call().span(),
                scope.translator());
        Binding function = ((Call) result.expression()).function();
        if (!function.has(Binding.Trait.PURE) && !result.isUnresolved()) {
            throw unknown(term.call().function()).exception();
        }
        WindowFrame frame = Objects.requireNonNullElse(
                term.frame(), term.order().isEmpty() ? WindowFrame.PARTITION : WindowFrame.SO_FAR);
        return new Bound(
                TypedExpression.expressions(values),
                result.type(),
                columns -> new WindowCall.Aggregate(
                        function, columns, frame, term.call().span()));
    }

    private static void checkValue(String name, TypedExpression value) {
        Kind kind = value.kind();
        boolean ordered =
                (name.equals("MIN") || name.equals("MAX")) && (kind == Kind.CHARARRAY || kind == Kind.DATETIME);
        if (kind == Kind.BAG) {
            throw value.error("before OVER, " + name + " takes one value from each row")
                    .withNote("aggregate the bag first, as in " + name + "(" + (name.equals("COUNT") ? "COUNT" : "SUM")
                            + "(" + value.written() + ")) OVER (...), or leave out the GROUP")
                    .exception();
        } else if (!ordered && !name.equals("COUNT") && !kind.isNumber() && kind != Kind.BYTEARRAY) {
            throw value.error(name + " needs a number, not " + kind.withArticle())
                    .withNote(Coercions.advice(value, SimpleType.DOUBLE))
                    .exception();
        }
    }

    private Bound offset(String name, List<Term> terms) {
        if (terms.isEmpty() || terms.size() > 3) {
            throw wrongArguments(name + "(field [, rows [, default]])");
        }
        long rows = terms.size() > 1 ? distance(name, terms.get(1)) : 1;
        Term fallback = terms.size() > 2 ? terms.get(2) : new Term.Literal(null, term.span());
        List<TypedExpression> values = ConditionalTyping.unified(
                List.of(scope.value(terms.get(0)), scope.value(fallback)), "value and the default");
        return new Bound(
                TypedExpression.expressions(values),
                values.get(0).type(),
                columns -> new WindowCall.Offset(columns.get(0), name.equals("LAG") ? -rows : rows, columns.get(1)));
    }

    private static long distance(String name, Term rows) {
        if (rows instanceof Term.Literal literal && literal.value() instanceof Integer number) {
            return number;
        }
        throw Diagnostic.error("the second argument of " + name + " is a constant number of rows", rows.span())
                .withLabel("write " + name + "(field, 1, default)")
                .exception();
    }

    private ScriptException wrongArguments(String form) {
        return Diagnostic.error(
                        "wrong number of arguments before OVER", term.call().span())
                .withLabel("write " + form)
                .exception();
    }

    private static Diagnostic unknown(Name function) {
        List<String> known = new ArrayList<>(AGGREGATES);
        known.addAll(OTHERS);
        Diagnostic error = Diagnostic.error("'" + function.text() + "' cannot stand before OVER", function.span())
                .withNote("a window takes the built-in " + String.join(", ", known));
        return known.contains(function.text())
                ? error.withLabel("your own function has taken this name; write " + Calls.PACKAGE + function.text())
                : error.withLabel("GROUP the rows, and GENERATE FLATTEN of the bag beside this call")
                        .withNearest(function.text(), known);
    }
}

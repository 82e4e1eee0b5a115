package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.expression.Call;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.parser.Keywords;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Term;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** Function calls. */
final class Calls {
    /** A name with this before it is that of a built-in function, whatever the script registers. */
    static final String PACKAGE = "org.apache.pig.builtin.";

    private Calls() {}

    static TypedExpression invoke(Term.Invocation term, Scope scope) {
        Name name = term.function();
        FunctionSpec function = scope.environment().function(name, List.of());
        List<TypedExpression> arguments = scope.expandAll(term.arguments());
        try {
            TypedExpression call = call(function, arguments, term.span(), scope.translator());
            if (call.expression() instanceof Call first && isCoalesce(first.function())) {
                return call(
                                function,
                                ConditionalTyping.unified(arguments, "arguments"),
                                term.span(),
                                scope.translator())
                        .derivedFrom(arguments);
            }
            if (call.expression() instanceof Call bare && bare.function().has(Binding.Trait.READS_ROW)) {
                List<Expression> row = scope.expand(new Term.Star(term.span())).stream()
                        .map(TypedExpression::expression)
                        .toList();
                return new TypedExpression(new Call(bare.function(), row, term.span()), call.field(), term.span());
            }
            return call;
        } catch (ScriptException thrown) {
            throw thrown.map(error -> withContext(error.orAt(name.span()), term, arguments, scope));
        }
    }

    private static boolean isCoalesce(Binding function) {
        return function.has(Binding.Trait.ADDITION) && function.spec().name().equals("COALESCE");
    }

    /** A call that the syntax implies, which DEFINE does not affect. */
    static TypedExpression builtin(String name, List<TypedExpression> arguments, Span span, Translator translator) {
        try {
            return call(new FunctionSpec(name), arguments, span, translator);
        } catch (ScriptException thrown) {
            throw thrown.orAt(span);
        }
    }

    private static TypedExpression call(
            FunctionSpec function, List<TypedExpression> arguments, Span span, Translator translator) {
        Environment environment = translator.environment();
        Schema schema = TypedExpression.schema(arguments);
        Binding binding = environment.catalog().function(function, schema);
        if (binding.result().type() == ByteArrayType.UNRESOLVED) {
            translator.leavesUnresolved(ResolutionState.UNRESOLVED_TYPES);
            environment.noteUnresolved();
        }
        List<Expression> cast = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        for (TypedExpression argument : arguments) {
            boolean declared =
                    schema.known() && cast.size() < binding.parameters().size();
            cast.add(
                    declared
                            ? Coercions.toKindOf(
                                    argument,
                                    binding.parameters().get(cast.size()).type())
                            : argument.expression());
            types.add(argument.type());
        }
        Caster caster = Casters.of(types);
        Type type = Casters.apply(binding.result().type(), caster);
        if (binding.has(Binding.Trait.PURE)) {
            PatternWarnings.inCall(binding.spec().name(), arguments, environment);
            type = ArithmeticTyping.ofCall(binding.spec().name(), types, type);
        }
        Field result = new Field(binding.result().name(), type);
        if (result.type() != binding.result().type()) {
            binding = new Binding(binding.spec(), binding.overload(), binding.parameters(), result, binding.traits());
        }
        TypedExpression call = new TypedExpression(new Call(binding, cast, span), result, span);
        // With the arguments' real types, another overload might have been chosen.
        return caster == Caster.UNRESOLVED && !call.kind().isComplex() ? call.unresolved() : call;
    }

    private static Diagnostic withContext(
            Diagnostic error, Term.Invocation term, List<TypedExpression> arguments, Scope scope) {
        String name = term.function().text();
        Diagnostic misspelt = error.withNearest(name, scope.environment().functionNames());
        if (error.label() == null && misspelt.label() != null) {
            return misspelt;
        }
        if (!List.of("COUNT", "COUNT_STAR", "SUM", "AVG", "MIN", "MAX").contains(name)
                || arguments.size() != 1
                || arguments.get(0).kind().isComplex()
                || scope.row().outer() != null) {
            return error;
        }
        String bag = NameErrors.bagOf(scope.row());
        if (bag != null) {
            return error.withLabel(
                    "it needs the group's bag, as in " + name + "(" + bag + (name.startsWith("COUNT") ? ")" : ".$0)"));
        }
        String input = Keywords.isWritable(scope.row().name()) ? scope.row().name() : "relation";
        String field = arguments.get(0).expression() instanceof Column
                ? arguments.get(0).written()
                : "field";
        return error.withLabel("it works on a bag of rows, so GROUP them first")
                .withNote("for one total: FOREACH (GROUP " + input + " ALL) GENERATE " + name + "(" + input + "."
                        + field + ")");
    }
}

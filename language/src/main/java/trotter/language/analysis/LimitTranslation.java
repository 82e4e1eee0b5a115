package trotter.language.analysis;

import java.util.List;
import trotter.language.expression.Comparison;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Limit;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Term;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;

/** LIMIT and SAMPLE, whose amounts may read scalars but no row. */
final class LimitTranslation {
    private LimitTranslation() {}

    static Relation limit(Operation.Limit operation, Translator translator, RelationTarget target) {
        Relation input = translator.input(operation.input());
        return translator.keepingSchema(
                input,
                target,
                () -> new Limit(
                        input.plan(),
                        count(amount("LIMIT", operation.count(), translator.scope(input))),
                        target.label()));
    }

    /** The condition under which SAMPLE keeps a row. */
    static Expression sample(Operation.Sample operation, Scope scope) {
        TypedExpression fraction = amount("SAMPLE", operation.fraction(), scope);
        if (!fraction.kind().isNumber() && fraction.kind() != Kind.BYTEARRAY) {
            throw fraction.error("SAMPLE needs a number between 0 and 1").exception();
        }
        TypedExpression random = Calls.builtin("RANDOM", List.of(), operation.span(), scope.translator());
        return new Comparison(
                Comparison.Operator.LESS, random.expression(), Coercions.convert(fraction, SimpleType.DOUBLE));
    }

    /** The count of a LIMIT, nested or not. */
    static Expression count(TypedExpression count) {
        if (count.kind() != Kind.INT && count.kind() != Kind.LONG && count.kind() != Kind.BYTEARRAY) {
            throw count.error("LIMIT needs an int or a long")
                    .withNote("cast it with (long)")
                    .exception();
        }
        return Coercions.convert(count, SimpleType.LONG);
    }

    private static TypedExpression amount(String operator, Term term, Scope scope) {
        TypedExpression amount = scope.value(term);
        if (!Expressions.readsOnly(amount.expression(), column -> false)) {
            throw Diagnostic.error(operator + " cannot read the fields of its input", term.span())
                    .withNote("use a constant, or a field of a relation with one row, as in totals.n")
                    .exception();
        }
        return amount;
    }
}

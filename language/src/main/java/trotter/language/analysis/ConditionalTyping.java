package trotter.language.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Expression;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.Term;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** The names and types of binconds and CASE. */
final class ConditionalTyping {
    private ConditionalTyping() {}

    static TypedExpression bincond(Term.Bincond term, Scope scope) {
        Expression condition = scope.condition(term.condition());
        List<TypedExpression> results = scope.translator().each(List.of(term.ifTrue(), term.ifFalse()), scope::value);
        return choose(List.of(condition), results, term.span())
                .named(results.get(0).name());
    }

    /** With a subject, Apache Pig tries the last WHEN first, which shows in the name and when two WHENs match. */
    static TypedExpression caseOf(Term.Case term, Scope scope) {
        TypedExpression subject = term.subject() == null ? null : scope.value(term.subject());
        List<Expression> conditions = new ArrayList<>();
        List<TypedExpression> results = new ArrayList<>();
        for (Term.When branch : term.branches()) {
            conditions.add(
                    subject == null
                            ? scope.condition(branch.test())
                            : PredicateTyping.compare(Comparison.Operator.EQUAL, subject, scope.value(branch.test())));
            results.add(scope.value(branch.result()));
        }
        if (subject != null) {
            Collections.reverse(conditions);
            Collections.reverse(results);
        }
        results.add(scope.value(term.otherwise() == null ? new Term.Literal(null, term.span()) : term.otherwise()));
        return choose(conditions, results, term.span()).named(results.get(0).name());
    }

    private static TypedExpression choose(List<Expression> conditions, List<TypedExpression> results, Span span) {
        List<TypedExpression> cast = unified(results, "branches");
        return TypedExpression.of(
                        new Conditional(
                                conditions,
                                TypedExpression.expressions(cast),
                                cast.get(0).type()),
                        span)
                .derivedFrom(results);
    }

    /**
     * Values of which any one may be the result, cast to the type that they share.
     *
     * @param what what an error calls them
     */
    static List<TypedExpression> unified(List<TypedExpression> results, String what) {
        Type type = null;
        for (TypedExpression result : results) {
            if (!result.isNull()) {
                type = type == null ? result.type() : merge(type, result, what);
            }
        }
        Type shared = type == null ? ByteArrayType.TEXT : type;
        return results.stream()
                .map(result -> new TypedExpression(
                        Coercions.toKindOf(result, shared), new Field(result.name(), shared), result.span()))
                .toList();
    }

    /** The first branch gives the inner schema, unless that would make FLATTEN cut the rows of a later bag. */
    private static Type merge(Type earlier, TypedExpression result, String what) {
        Type common = Types.common(earlier, result.type());
        if (common == null) {
            throw result.error("the " + what + " give different types: " + earlier.kind() + " and " + result.kind())
                    .withNote(Coercions.advice(result, earlier))
                    .exception();
        }
        int width = earlier.inner().size();
        int otherWidth = result.type().inner().size();
        if (common.kind() == Kind.TUPLE && width > 0 && otherWidth > 0 && width != otherWidth) {
            throw Diagnostic.error(
                            "the " + what + " give tuples of different sizes: " + earlier + " and " + result.type(),
                            result.span())
                    .withLabel("pad the shorter one with nulls")
                    .exception();
        }
        return width > 0 && otherWidth > width ? result.type() : common;
    }
}

package trotter.language.analysis;

import java.util.List;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.IsNull;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Not;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.syntax.Term;
import trotter.language.syntax.TermVisitor;
import trotter.language.type.TupleType;

/** Translates each kind of term into a typed expression. */
record TermTranslator(Scope scope) implements TermVisitor<TypedExpression> {
    @Override
    public TypedExpression literal(Term.Literal term) {
        return TypedExpression.of(
                new Constant(term.value(), LiteralTypes.typeOf(term.value(), term.span())), term.span());
    }

    @Override
    public TypedExpression named(Term.Named term) {
        return scope.named(term);
    }

    @Override
    public TypedExpression position(Term.Position term) {
        return scope.column(term);
    }

    @Override
    public TypedExpression star(Term.Star term) {
        throw severalValues(term);
    }

    @Override
    public TypedExpression range(Term.Range term) {
        throw severalValues(term);
    }

    @Override
    public TypedExpression dereference(Term.Dereference term) {
        return Dereferences.dereference(term, scope);
    }

    @Override
    public TypedExpression lookup(Term.Lookup term) {
        return Dereferences.lookup(term, scope);
    }

    @Override
    public TypedExpression conversion(Term.Conversion term) {
        return Coercions.cast(scope.value(term.operand()), term.type(), term.span());
    }

    @Override
    public TypedExpression negation(Term.Negation term) {
        return ArithmeticTyping.negate(scope.value(term.operand()), term.span());
    }

    @Override
    public TypedExpression calculation(Term.Calculation term) {
        return ArithmeticTyping.calculate(
                term.operator(), scope.value(term.left()), scope.value(term.right()), term.span());
    }

    @Override
    public TypedExpression compare(Term.Compare term) {
        TypedExpression left = scope.value(term.left());
        TypedExpression right = comparand(term.right());
        if (left.isNull() || right.isNull()) {
            scope.environment()
                    .warn(Diagnostic.warning("a comparison with null is never true", term.span())
                            .withLabel("write IS NULL or IS NOT NULL"));
        }
        return TypedExpression.of(PredicateTyping.compare(term.operator(), left, right), term.span());
    }

    /** An unknown name after a comparison is often text, such as a parameter's value, that lacks its quotes. */
    private TypedExpression comparand(Term term) {
        try {
            return scope.value(term);
        } catch (ScriptException error) {
            Diagnostic first = error.diagnostics().get(0);
            if (term instanceof Term.Named named
                    && first.label() == null
                    && term.span().equals(first.span())) {
                throw first.withLabel("text needs single quotes: '" + named.name() + "'")
                        .exception();
            }
            throw error;
        }
    }

    @Override
    public TypedExpression match(Term.Match term) {
        TypedExpression text = scope.value(term.text());
        TypedExpression pattern = scope.value(term.pattern());
        PatternWarnings.inMatch(pattern, scope.environment());
        return TypedExpression.of(PredicateTyping.match(text, pattern), term.span());
    }

    @Override
    public TypedExpression nullTest(Term.NullTest term) {
        Expression test = new IsNull(scope.value(term.operand()).expression());
        return TypedExpression.of(term.negated() ? new Not(test) : test, term.span());
    }

    @Override
    public TypedExpression in(Term.In term) {
        return TypedExpression.of(
                PredicateTyping.in(
                        scope.value(term.operand()), scope.translator().each(term.candidates(), scope::value)),
                term.span());
    }

    @Override
    public TypedExpression conjunction(Term.Conjunction term) {
        return TypedExpression.of(
                PredicateTyping.and(scope.translator().each(term.operands(), scope::condition)), term.span());
    }

    @Override
    public TypedExpression disjunction(Term.Disjunction term) {
        return TypedExpression.of(
                PredicateTyping.or(scope.translator().each(term.operands(), scope::condition)), term.span());
    }

    @Override
    public TypedExpression inversion(Term.Inversion term) {
        return TypedExpression.of(new Not(scope.condition(term.operand())), term.span());
    }

    @Override
    public TypedExpression bincond(Term.Bincond term) {
        return ConditionalTyping.bincond(term, scope);
    }

    @Override
    public TypedExpression caseOf(Term.Case term) {
        return ConditionalTyping.caseOf(term, scope);
    }

    @Override
    public TypedExpression invocation(Term.Invocation term) {
        return Calls.invoke(term, scope);
    }

    @Override
    public TypedExpression tupleOf(Term.TupleOf term) {
        List<TypedExpression> items = scope.expandAll(term.items());
        return TypedExpression.of(
                new MakeTuple(TypedExpression.expressions(items), new TupleType(TypedExpression.schema(items))),
                term.span());
    }

    @Override
    public TypedExpression bagOf(Term.BagOf term) {
        return Calls.builtin("TOBAG", scope.expandAll(term.items()), term.span(), scope.translator());
    }

    @Override
    public TypedExpression mapOf(Term.MapOf term) {
        return Calls.builtin("TOMAP", scope.expandAll(term.items()), term.span(), scope.translator());
    }

    private static ScriptException severalValues(Term term) {
        return Diagnostic.error("one value is needed here, but this stands for several fields", term.span())
                .withNote("name one field, or make a tuple of them with TOTUPLE("
                        + term.span().text() + ")")
                .exception();
    }
}

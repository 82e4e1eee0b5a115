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

/** Gives each kind of term its meaning. */
record Terms(Scope scope) implements TermVisitor<Typed> {
    @Override
    public Typed literal(Term.Literal term) {
        return Typed.of(new Constant(term.value(), LiteralTypes.typeOf(term.value(), term.span())), term.span());
    }

    @Override
    public Typed named(Term.Named term) {
        return scope.named(term);
    }

    @Override
    public Typed position(Term.Position term) {
        return scope.column(term);
    }

    @Override
    public Typed star(Term.Star term) {
        throw severalValues(term);
    }

    @Override
    public Typed range(Term.Range term) {
        throw severalValues(term);
    }

    @Override
    public Typed dereference(Term.Dereference term) {
        return Dereferences.dereference(term, scope);
    }

    @Override
    public Typed lookup(Term.Lookup term) {
        return Dereferences.lookup(term, scope);
    }

    @Override
    public Typed conversion(Term.Conversion term) {
        return Conversions.cast(scope.value(term.operand()), term.type(), term.span());
    }

    @Override
    public Typed negation(Term.Negation term) {
        return Calculations.negate(scope.value(term.operand()), term.span());
    }

    @Override
    public Typed calculation(Term.Calculation term) {
        return Calculations.calculate(
                term.operator(), scope.value(term.left()), scope.value(term.right()), term.span());
    }

    @Override
    public Typed compare(Term.Compare term) {
        Typed left = scope.value(term.left());
        Typed right = comparand(term.right());
        if (left.isNull() || right.isNull()) {
            scope.environment()
                    .warn(Diagnostic.warning("a comparison with null is never true", term.span())
                            .withLabel("write IS NULL or IS NOT NULL"));
        }
        return Typed.of(Conditions.compare(term.operator(), left, right), term.span());
    }

    /** An unknown name after a comparison is often text, such as a parameter's value, that lacks its quotes. */
    private Typed comparand(Term term) {
        try {
            return scope.value(term);
        } catch (ScriptException mistake) {
            Diagnostic first = mistake.diagnostics().get(0);
            if (term instanceof Term.Named named
                    && first.label() == null
                    && term.span().equals(first.span())) {
                throw first.withLabel("text needs single quotes: '" + named.name() + "'")
                        .exception();
            }
            throw mistake;
        }
    }

    @Override
    public Typed match(Term.Match term) {
        Typed text = scope.value(term.text());
        Typed pattern = scope.value(term.pattern());
        PatternTraps.inMatch(pattern, scope.environment());
        return Typed.of(Conditions.match(text, pattern), term.span());
    }

    @Override
    public Typed nullTest(Term.NullTest term) {
        Expression test = new IsNull(scope.value(term.operand()).expression());
        return Typed.of(term.negated() ? new Not(test) : test, term.span());
    }

    @Override
    public Typed in(Term.In term) {
        return Typed.of(
                Conditions.in(scope.value(term.operand()), scope.translator().each(term.candidates(), scope::value)),
                term.span());
    }

    @Override
    public Typed conjunction(Term.Conjunction term) {
        return Typed.of(Conditions.and(scope.translator().each(term.operands(), scope::condition)), term.span());
    }

    @Override
    public Typed disjunction(Term.Disjunction term) {
        return Typed.of(Conditions.or(scope.translator().each(term.operands(), scope::condition)), term.span());
    }

    @Override
    public Typed inversion(Term.Inversion term) {
        return Typed.of(new Not(scope.condition(term.operand())), term.span());
    }

    @Override
    public Typed bincond(Term.Bincond term) {
        return Choices.bincond(term, scope);
    }

    @Override
    public Typed caseOf(Term.Case term) {
        return Choices.caseOf(term, scope);
    }

    @Override
    public Typed invocation(Term.Invocation term) {
        return Calls.invoke(term, scope);
    }

    @Override
    public Typed tupleOf(Term.TupleOf term) {
        List<Typed> items = scope.expandAll(term.items());
        return Typed.of(new MakeTuple(Typed.expressions(items), new TupleType(Typed.schema(items))), term.span());
    }

    @Override
    public Typed bagOf(Term.BagOf term) {
        return Calls.builtin("TOBAG", scope.expandAll(term.items()), term.span(), scope.translator());
    }

    @Override
    public Typed mapOf(Term.MapOf term) {
        return Calls.builtin("TOMAP", scope.expandAll(term.items()), term.span(), scope.translator());
    }

    private static ScriptException severalValues(Term term) {
        return Diagnostic.error("one value is needed here, but this stands for several fields", term.span())
                .withNote("name one field, or make a tuple of them with TOTUPLE("
                        + term.span().text() + ")")
                .exception();
    }
}

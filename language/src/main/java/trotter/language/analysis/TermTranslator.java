package trotter.language.analysis;

import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.IsNull;
import trotter.language.expression.Not;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.Term;

/** Translates each kind of term into a typed expression. */
record TermTranslator(Scope scope) {
    TypedExpression translate(Term term) {
        Span span = term.span();
        if (term instanceof Term.Literal literal) {
            return TypedExpression.of(new Constant(literal.value(), LiteralTypes.typeOf(literal.value(), span)), span);
        } else if (term instanceof Term.Named named) {
            return scope.named(named);
        } else if (term instanceof Term.Position) {
            return scope.column(term);
        } else if (term instanceof Term.Invocation call) {
            return Calls.invoke(call, scope);
        } else if (term instanceof Term.Windowed window) {
            return Windows.translate(window, scope);
        } else if (term instanceof Term.Dereference path) {
            return Dereferences.dereference(path, scope);
        } else if (term instanceof Term.Lookup lookup) {
            return Dereferences.lookup(lookup, scope);
        } else if (term instanceof Term.Conversion cast) {
            return Coercions.cast(scope.value(cast.operand()), cast.type(), span);
        } else if (term instanceof Term.Negation negation) {
            return ArithmeticTyping.negate(scope.value(negation.operand()), span);
        } else if (term instanceof Term.Calculation sum) {
            return ArithmeticTyping.calculate(sum.operator(), scope.value(sum.left()), scope.value(sum.right()), span);
        } else if (term instanceof Term.Condition condition) {
            return TypedExpression.of(condition(condition), span);
        } else if (term instanceof Term.Bincond choice) {
            return ConditionalTyping.bincond(choice, scope);
        } else if (term instanceof Term.Case choice) {
            return ConditionalTyping.caseOf(choice, scope);
        } else if (term instanceof Term.TupleOf tuple) {
            return TypedExpression.tuple(scope.expandAll(tuple.items()), span);
        } else if (term instanceof Term.BagOf bag) {
            return Calls.builtin("TOBAG", scope.expandAll(bag.items()), span, scope.translator());
        } else if (term instanceof Term.MapOf map) {
            return Calls.builtin("TOMAP", scope.expandAll(map.items()), span, scope.translator());
        } else if (term instanceof Term.Star || term instanceof Term.Range) {
            throw Diagnostic.error("one value is needed here, but this stands for several fields", span)
                    .withNote("name one field, or make a tuple of them with TOTUPLE(" + span.text() + ")")
                    .exception();
        }
        throw new IllegalArgumentException("no translation for " + term.getClass());
    }

    private Expression condition(Term.Condition term) {
        Translator translator = scope.translator();
        if (term instanceof Term.Compare comparison) {
            return compare(comparison);
        } else if (term instanceof Term.Conjunction all) {
            return PredicateTyping.and(translator.each(all.operands(), scope::condition));
        } else if (term instanceof Term.Disjunction any) {
            return PredicateTyping.or(translator.each(any.operands(), scope::condition));
        } else if (term instanceof Term.Inversion not) {
            return new Not(scope.condition(not.operand()));
        } else if (term instanceof Term.NullTest test) {
            Expression isNull = new IsNull(scope.value(test.operand()).expression());
            return test.negated() ? new Not(isNull) : isNull;
        } else if (term instanceof Term.In in) {
            return PredicateTyping.in(scope.value(in.operand()), translator.each(in.candidates(), scope::value));
        } else if (term instanceof Term.Match match) {
            TypedExpression text = scope.value(match.text());
            TypedExpression pattern = scope.value(match.pattern());
            PatternWarnings.inMatch(pattern, scope.environment());
            return PredicateTyping.match(text, pattern);
        }
        throw new IllegalArgumentException("no translation for " + term.getClass());
    }

    private Expression compare(Term.Compare term) {
        TypedExpression left = scope.value(term.left());
        TypedExpression right = comparand(term.right());
        if (left.isNull() || right.isNull()) {
            scope.environment()
                    .warn(Diagnostic.warning("a comparison with null is never true", term.span())
                            .withLabel("write IS NULL or IS NOT NULL"));
        }
        return PredicateTyping.compare(term.operator(), left, right);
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
}

package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.Term;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Kind;
import trotter.language.type.TupleType;

/**
 * Resolves the names in an expression. A name is a nested alias, or else a field, or else (before a dot) a relation.
 *
 * @param position how many of the block's statements come before
 */
record Scope(
        Translator translator, FieldScope row, @Nullable NestedBlock block, int position) {
    Environment environment() {
        return translator.environment();
    }

    /** The scope of a nested operator's expressions. */
    Scope inside(TypedExpression bag) {
        return new Scope(translator, new FieldScope(bag.written(), bag.type().inner(), row), block, position);
    }

    TypedExpression value(Term term) {
        if (environment().isRecovering()) {
            return recover(term);
        }
        TypedExpression value = new TermTranslator(this).translate(term);
        if (term instanceof Term.Condition) {
            throw Diagnostic.error("a condition cannot be used as a value", term.span())
                    .withNote("write (" + value.written() + " ? true : false)")
                    .exception();
        }
        return value;
    }

    /** A term with an error gives a value of the unresolved type, which has the name of the field that it asks for. */
    private TypedExpression recover(Term term) {
        TypedExpression value = translator.attempt(() -> new TermTranslator(this).translate(term));
        Term last = term instanceof Term.Dereference path ? path.fields().get(0) : term;
        return value != null
                ? value
                : TypedExpression.of(new Column(0, ByteArrayType.UNRESOLVED), term.span())
                        .named(last instanceof Term.Named named ? named.name() : null);
    }

    /**
     * The values of a term that become columns. A missing parameter is read as an int, so where its value would decide
     * their type, that is unresolved.
     */
    List<TypedExpression> columns(Term term) {
        List<TypedExpression> values = expand(term);
        if (!hasPlaceholder(term.span())
                || term instanceof Term.Calculation
                || term instanceof Term.Conversion
                || (term instanceof Term.Invocation call
                        && !call.function().text().matches("TO(TUPLE|BAG|MAP)"))) {
            return values;
        }
        translator.leavesUnresolved(ResolutionState.UNRESOLVED_TYPES);
        return values.stream().map(TypedExpression::unresolved).toList();
    }

    /** Whether a parameter without a value stands in a span, outside quotes. */
    boolean hasPlaceholder(Span span) {
        return environment().placeholders().firstUnquoted(span) != null;
    }

    Expression condition(Term term) {
        if (environment().isRecovering()) {
            return recover(term).expression();
        }
        TypedExpression condition = new TermTranslator(this).translate(term);
        if (condition.kind() != Kind.BOOLEAN) {
            throw condition
                    .error("a condition must be a boolean")
                    .withNote(
                            condition.kind() == Kind.BYTEARRAY
                                    ? "cast it, as in (boolean)" + condition.written() + ", or compare it with a value"
                                    : "compare it with a value, or test it with IS NOT NULL")
                    .exception();
        }
        return condition.expression();
    }

    /** The values of a term in a list, where {@code *} and a range stand for several. */
    List<TypedExpression> expand(Term term) {
        if (term instanceof Term.Star) {
            return range(null, null, term.span());
        }
        return term instanceof Term.Range range
                ? range(range.first(), range.last(), term.span())
                : List.of(value(term));
    }

    List<TypedExpression> expandAll(List<Term> terms) {
        return concat(translator.each(terms, this::expand));
    }

    List<TypedExpression> columns(List<Term> terms) {
        return concat(translator.each(terms, this::columns));
    }

    private static List<TypedExpression> concat(List<List<TypedExpression>> lists) {
        return lists.stream().flatMap(List::stream).toList();
    }

    TypedExpression named(Term.Named term) {
        TypedExpression value = find(term);
        if (value == null) {
            throw NameErrors.noValue(term, this).exception();
        }
        return value;
    }

    /** The nested alias or field of this name, if there is one. */
    @Nullable
    TypedExpression find(Term.Named term) {
        TypedExpression alias = block == null ? null : block.find(term, this);
        if (alias != null) {
            return new TypedExpression(alias.expression(), alias.field(), term.span());
        }
        return environment().names(row.schema()).find(term.name()).isEmpty() ? null : column(term);
    }

    TypedExpression column(Term field) {
        return row.column(row.indexOf(field, environment()), field.span());
    }

    private List<TypedExpression> range(@Nullable Term first, @Nullable Term last, Span span) {
        int from = first == null ? 0 : row.indexOf(first, environment());
        if (last == null && row.schema().size() == 0) {
            return List.of(TypedExpression.of(new Spread(new Tail(from, new TupleType(row.schema()))), span));
        }
        int to = last == null ? row.schema().size() - 1 : row.indexOf(last, environment());
        if (to < from) {
            throw Diagnostic.error("this range ends before it starts", span)
                    .withLabel("swap its ends")
                    .withNote(row.note())
                    .exception();
        }
        if (to - from >= Schemas.MOST_IN_RANGE && !row.schema().known()) {
            throw Diagnostic.error("a range may hold at most " + Schemas.MOST_IN_RANGE + " fields", span)
                    .withLabel("for the rest of the row, leave out its end")
                    .exception();
        }
        List<TypedExpression> columns = new ArrayList<>();
        for (int offset = 0; offset <= to - from; offset++) {
            columns.add(row.column(from + offset, span));
        }
        return columns;
    }
}

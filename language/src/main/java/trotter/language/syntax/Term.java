package trotter.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Comparison;
import trotter.language.expression.WindowFrame;
import trotter.language.source.Span;
import trotter.language.type.Type;

/**
 * An expression or a condition as written. Grouping parentheses leave no node. The parser does not tell conditions from
 * values, nor check where {@code *} and ranges may stand: analysis does both.
 */
public sealed interface Term {
    Span span();

    /** A boxed value; also a tuple, bag or map of nothing but literals. A negative number is a literal too. */
    record Literal(@Nullable Object value, Span span) implements Term {}

    /** A field, a nested alias or a relation, perhaps with {@code ::} prefixes. */
    record Named(String name, Span span) implements Term {}

    /** {@code $3}. */
    record Position(int index, Span span) implements Term {}

    /** {@code *}. */
    record Star(Span span) implements Term {}

    /** {@code a .. b}. Each end is a name or a position, and one may be open. */
    record Range(@Nullable Term first, @Nullable Term last, Span span) implements Term {}

    /** {@code base.f} or {@code base.(f, g)}. Each field is a name or a position. */
    record Dereference(Term base, List<Term> fields, Span span) implements Term {}

    /** {@code base#'key'}. */
    record Lookup(Term base, @Nullable String key, Span span) implements Term {}

    /** {@code (type) operand}. The fields inside the type have no names, unless the script gave them. */
    record Conversion(Type type, Term operand, Span span) implements Term {}

    /** {@code -operand}. */
    record Negation(Term operand, Span span) implements Term {}

    record Calculation(Arithmetic.Operator operator, Term left, Term right, Span span) implements Term {}

    /** A term that can stand only where a condition is expected. */
    sealed interface Condition extends Term {}

    record Compare(Comparison.Operator operator, Term left, Term right, Span span) implements Condition {}

    /** {@code text MATCHES pattern}. */
    record Match(Term text, Term pattern, Span span) implements Condition {}

    /** {@code IS NULL}, or {@code IS NOT NULL} if negated. */
    record NullTest(Term operand, boolean negated, Span span) implements Condition {}

    record In(Term operand, List<Term> candidates, Span span) implements Condition {}

    /** Two or more operands joined by AND. */
    record Conjunction(List<Term> operands, Span span) implements Condition {}

    /** Two or more operands joined by OR. */
    record Disjunction(List<Term> operands, Span span) implements Condition {}

    /** {@code NOT operand}. */
    record Inversion(Term operand, Span span) implements Condition {}

    /** {@code (condition ? ifTrue : ifFalse)}. */
    record Bincond(Term condition, Term ifTrue, Term ifFalse, Span span) implements Term {}

    /** With a subject, each test is a value to compare it with; without one, a condition. */
    record Case(
            @Nullable Term subject,
            List<When> branches,
            @Nullable Term otherwise,
            Span span) implements Term {}

    /** A call. The name may have dots. */
    record Invocation(Name function, List<Term> arguments, Span span) implements Term {}

    /** {@code call OVER (PARTITION BY ... ORDER BY ... ROWS ...)}. Each of the three may be missing. */
    record Windowed(
            Invocation call,
            List<Term> partition,
            List<WindowKey> order,
            @Nullable WindowFrame frame,
            Span span) implements Term {}

    /** {@code (a, b)} that is not a literal: TOTUPLE. */
    record TupleOf(List<Term> items, Span span) implements Term {}

    /** {@code {a, b}} that is not a literal: TOBAG. */
    record BagOf(List<Term> items, Span span) implements Term {}

    /** {@code [key, value]}: TOMAP. */
    record MapOf(List<Term> items, Span span) implements Term {}

    /** One key of a window's ORDER BY. */
    record WindowKey(Term value, boolean descending, boolean nullsFirst) {}

    /** One branch of a CASE. */
    record When(Term test, Term result) {}
}

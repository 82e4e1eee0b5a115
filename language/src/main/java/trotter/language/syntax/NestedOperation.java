package trotter.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/** What an alias stands for in a FOREACH block. An input is a name, a position or a projection of one. */
public sealed interface NestedOperation {
    Span span();

    /** Any expression, also a projection such as {@code bag.(a, b)}. */
    record Value(Term term, Span span) implements NestedOperation {}

    record Filter(Term input, Term condition, Span span) implements NestedOperation {}

    record Order(Term input, List<OrderKey> keys, @Nullable FunctionClause comparator, Span span)
            implements NestedOperation {}

    record Distinct(Term input, Span span) implements NestedOperation {}

    record Limit(Term input, Term count, Span span) implements NestedOperation {}

    record Cross(List<Term> inputs, Span span) implements NestedOperation {}

    record Foreach(Term input, List<GenerateItem> items, Span span) implements NestedOperation {}
}

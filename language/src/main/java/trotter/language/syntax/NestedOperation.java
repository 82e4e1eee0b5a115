package trotter.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/** What an alias stands for in a FOREACH block. An input is a name, a position or a projection of one. */
public sealed interface NestedOperation {
    Span span();

    <R> R accept(NestedOperationVisitor<R> visitor);

    /** Any expression, also a projection such as {@code bag.(a, b)}. */
    record Value(Term term, Span span) implements NestedOperation {

        @Override
        public <R> R accept(NestedOperationVisitor<R> visitor) {
            return visitor.value(this);
        }
    }

    record Filter(Term input, Term condition, Span span) implements NestedOperation {

        @Override
        public <R> R accept(NestedOperationVisitor<R> visitor) {
            return visitor.filter(this);
        }
    }

    record Order(Term input, List<OrderKey> keys, @Nullable FunctionClause comparator, Span span)
            implements NestedOperation {

        @Override
        public <R> R accept(NestedOperationVisitor<R> visitor) {
            return visitor.order(this);
        }
    }

    record Distinct(Term input, Span span) implements NestedOperation {

        @Override
        public <R> R accept(NestedOperationVisitor<R> visitor) {
            return visitor.distinct(this);
        }
    }

    record Limit(Term input, Term count, Span span) implements NestedOperation {

        @Override
        public <R> R accept(NestedOperationVisitor<R> visitor) {
            return visitor.limit(this);
        }
    }

    record Cross(List<Term> inputs, Span span) implements NestedOperation {

        @Override
        public <R> R accept(NestedOperationVisitor<R> visitor) {
            return visitor.cross(this);
        }
    }

    record Foreach(Term input, List<GenerateItem> items, Span span) implements NestedOperation {

        @Override
        public <R> R accept(NestedOperationVisitor<R> visitor) {
            return visitor.foreach(this);
        }
    }
}

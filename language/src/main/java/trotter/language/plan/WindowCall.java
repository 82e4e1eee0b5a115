package trotter.language.plan;

import java.io.Serializable;
import java.util.List;
import trotter.language.catalog.Binding;
import trotter.language.expression.Column;
import trotter.language.expression.WindowFrame;
import trotter.language.source.Span;

/** What a {@link Window} computes for each row. Its arguments are columns of the input. */
public sealed interface WindowCall extends Serializable {
    default List<Column> arguments() {
        return List.of();
    }

    /** A built-in aggregate over a frame. */
    record Aggregate(Binding function, List<Column> arguments, WindowFrame frame, Span span) implements WindowCall {}

    /**
     * LAG and LEAD.
     *
     * @param rows how far ahead the value is taken from; negative for LAG
     * @param fallback gives the result where the partition has no such row
     */
    record Offset(Column value, long rows, Column fallback) implements WindowCall {
        @Override
        public List<Column> arguments() {
            return List.of(value, fallback);
        }
    }

    /** A row's place in its partition, from 1. */
    enum Numbering implements WindowCall {
        ROW_NUMBER,
        RANK,
        DENSE_RANK
    }
}

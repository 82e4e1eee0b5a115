package trotter.language.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Binding;
import trotter.language.expression.Expression;
import trotter.language.source.Span;

/**
 * An aggregate that is computed while grouping, without building a bag. Its arguments are {@code fields}, evaluated on
 * each row that passes {@code filter}.
 */
public record AggregateCall(
        Binding function, List<Expression> fields, @Nullable Expression filter, Phase phase, Span span)
        implements Serializable {
    /** Which part of the aggregate a GROUP works out. Every aggregate of one GROUP has the same. */
    public enum Phase {
        WHOLE,
        /** It gives a state in place of the result, which only a merge may read. */
        PARTIAL,
        /** Its one field is such a state. */
        MERGE
    }

    public AggregateCall(Binding function, List<Expression> fields, @Nullable Expression filter, Span span) {
        this(function, fields, filter, Phase.WHOLE, span);
    }

    public AggregateCall partial() {
        return new AggregateCall(function, fields, filter, Phase.PARTIAL, span);
    }

    public AggregateCall merging(Expression state) {
        return new AggregateCall(function, List.of(state), null, Phase.MERGE, span);
    }

    public List<Expression> expressions() {
        List<Expression> all = new ArrayList<>(fields);
        if (filter != null) {
            all.add(filter);
        }
        return all;
    }

    AggregateCall mapExpressions(UnaryOperator<Expression> change) {
        return new AggregateCall(
                function,
                fields.stream().map(change).toList(),
                filter == null ? null : change.apply(filter),
                phase,
                span);
    }
}

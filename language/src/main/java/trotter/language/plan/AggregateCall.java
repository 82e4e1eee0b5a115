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
        Binding function, List<Expression> fields, @Nullable Expression filter, Span span) implements Serializable {
    List<Expression> expressions() {
        List<Expression> all = new ArrayList<>(fields);
        if (filter != null) {
            all.add(filter);
        }
        return all;
    }

    AggregateCall mapExpressions(UnaryOperator<Expression> change) {
        return new AggregateCall(
                function, fields.stream().map(change).toList(), filter == null ? null : change.apply(filter), span);
    }
}

package trotter.language.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Binding;
import trotter.language.expression.Expression;
import trotter.language.source.Span;

/** An aggregate of a group, fed with {@code fields} of the rows that pass {@code filter}, so that no bag is built. */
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

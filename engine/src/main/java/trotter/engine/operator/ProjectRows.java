package trotter.engine.operator;

import java.util.List;
import trotter.engine.expression.Projector;
import trotter.language.expression.Expression;

/** Computes one row from each row. */
public record ProjectRows(List<Expression> fields) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        Projector projection = context.compiler().projection(fields);
        return rows -> projection.inSlices(rows, (slice, results) -> next.accept(results));
    }
}

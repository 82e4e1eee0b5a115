package trotter.engine.operator;

import java.util.List;
import java.util.function.UnaryOperator;
import trotter.engine.vector.Batch;
import trotter.language.expression.Expression;

/** Computes one row from each row. */
public record ProjectRows(List<Expression> fields) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        UnaryOperator<Batch> projection = context.compiler().projection(fields);
        return rows -> next.accept(projection.apply(rows));
    }
}

package trotter.engine.operator;

import java.util.List;
import java.util.Set;
import trotter.engine.bag.BoundedUnnester;

/** Multiplies rows by the items of some columns. See {@link BoundedUnnester}. */
public record UnnestRows(List<Integer> columns, Set<Integer> padded) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        int batchRows = context.task().batchRows();
        return rows -> BoundedUnnester.push(rows, columns, padded, batchRows, next::accept);
    }
}

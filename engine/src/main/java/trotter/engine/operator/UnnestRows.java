package trotter.engine.operator;

import java.util.List;
import java.util.Set;
import trotter.engine.bag.Unnesting;

/** Multiplies rows by the items of some columns. See {@link Unnesting}. */
public record UnnestRows(List<Integer> columns, Set<Integer> padded) implements Operation {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        int batchRows = context.task().batchRows();
        return rows -> Unnesting.push(rows, columns, padded, batchRows, next::accept);
    }
}

package trotter.engine.operator;

import java.util.List;
import java.util.Set;
import trotter.engine.bag.Unnester;
import trotter.engine.vector.Batch;

/** Multiplies rows by the items of some columns. See {@link Unnester}. */
public record UnnestRows(List<Integer> columns, Set<Integer> padded) implements Operation {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        int batchRows = context.task().batchRows();
        return rows -> {
            Unnester unnester = new Unnester(rows, columns, padded);
            for (Batch more = unnester.next(batchRows); more != null; more = unnester.next(batchRows)) {
                if (!next.accept(more)) {
                    return false;
                }
            }
            return true;
        };
    }
}

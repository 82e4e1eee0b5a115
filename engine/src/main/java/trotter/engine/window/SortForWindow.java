package trotter.engine.window;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.key.Direction;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.RowSource;
import trotter.engine.spill.KeyRanges;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.plan.Window;
import trotter.language.type.Kind;

/** Reads each partition of an exchange in the order of a window's keys, which may take null for the greatest value. */
public record SortForWindow(Exchange exchange, List<Window.Key> keys) implements RowSource {
    @Override
    public int pieces() {
        return exchange.partitions();
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next) {
        List<Direction> directions = new ArrayList<>();
        for (Window.Key key : keys) {
            directions.addAll(Collections.nCopies(
                    key.nullIsGreatest() ? 2 : 1, key.descending() ? Direction.DESCENDING : Direction.ASCENDING));
        }
        return new KeyRanges(List.of(this::sortKeys), directions, context.spiller())
                .sort(context.batches(exchange, piece), context.task().batchRows(), next::accept);
    }

    private Batch sortKeys(Batch rows) {
        List<Vector> columns = new ArrayList<>();
        for (Window.Key key : keys) {
            Vector values = rows.encoded(key.column().index());
            if (key.nullIsGreatest()) {
                columns.add(marksOfNulls(values));
            }
            columns.add(values);
        }
        return Batch.of(rows.size(), columns.toArray(new Vector[0]));
    }

    /** A value for each null and a null for each value. Without nulls that costs a sort nothing. */
    private static Vector marksOfNulls(Vector values) {
        boolean[] nulls = Nulls.of(values);
        if (nulls == null) {
            return new NullVector(values.size());
        }
        boolean[] present = new boolean[values.size()];
        for (int row = 0; row < present.length; row++) {
            present[row] = !nulls[row];
        }
        return new NumberVector(Kind.INT, present.length, new long[present.length], present);
    }

    @Override
    public List<Exchange> reads() {
        return List.of(exchange);
    }
}

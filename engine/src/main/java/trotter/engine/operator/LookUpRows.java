package trotter.engine.operator;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import trotter.engine.exchange.Exchange;
import trotter.engine.key.EqualityKeys;
import trotter.engine.vector.Batch;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.Expression;

/**
 * The matching half of a broadcast join. Each row becomes a tuple, with a bag of its matches for each other side.
 *
 * @param position where the tuple stands among the bags
 */
public record LookUpRows(List<Expression> keys, int position, List<Side> sides) implements Operation {
    /** A side that every task sees whole. */
    public record Side(Exchange exchange, KeyLayout layout) implements Serializable {}

    @Override
    public Operator open(OperatorContext context, Operator next) {
        UnaryOperator<Batch> projection = context.compiler().projection(keys);
        EqualityKeys encoded = new EqualityKeys();
        List<JoinTable> tables = new ArrayList<>();
        for (Side side : sides) {
            tables.add(context.transport()
                    .shared(
                            side.exchange(),
                            JoinTable.class,
                            () -> new JoinTable(context.batches(side.exchange(), 0), side.layout())));
        }
        return rows -> {
            encoded.encode(projection.apply(rows));
            List<Vector> columns = new ArrayList<>();
            for (JoinTable table : tables) {
                columns.add(table.matches(encoded, rows.size()));
            }
            columns.add(position, new TupleVector(rows, null));
            return next.accept(Batch.of(rows.size(), columns.toArray(new Vector[0])));
        };
    }

    @Override
    public List<Exchange> reads() {
        return sides.stream().map(Side::exchange).toList();
    }
}

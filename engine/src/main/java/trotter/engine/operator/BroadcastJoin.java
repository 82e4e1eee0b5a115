package trotter.engine.operator;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import trotter.engine.exchange.Exchange;
import trotter.engine.memory.Reservation;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.Expression;

/**
 * The probe half of a broadcast hash join. Each row becomes a tuple, with a bag of its matches for each broadcast side.
 *
 * <p>If a side turns out too large for memory, rows are buffered, and that side is scanned once for each full buffer.
 * That is slow, but gives the same rows in the same order.
 *
 * @param position the column of the tuple among those of the bags
 */
public record BroadcastJoin(List<Expression> keys, int position, List<Side> sides) implements OperatorFactory {
    /** A side that is broadcast to every task. */
    public record Side(Exchange exchange, KeyLayout layout) implements Serializable {}

    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Prober(this, context, next);
    }

    @Override
    public List<Exchange> reads() {
        return sides.stream().map(Side::exchange).toList();
    }

    private static final class Prober implements Operator {
        private final BroadcastJoin factory;
        private final OperatorContext context;
        private final Operator next;
        private final UnaryOperator<Batch> keys;

        private final List<BroadcastSide> sides = new ArrayList<>();
        private final boolean inMemory;
        private final Reservation reservation;
        private BatchBuilder waiting = new BatchBuilder();

        Prober(BroadcastJoin factory, OperatorContext context, Operator next) {
            this.factory = factory;
            this.context = context;
            this.next = next;
            this.keys = context.compiler().projection(factory.keys);
            this.reservation = context.reservation();
            for (Side side : factory.sides) {
                sides.add(context.transport()
                        .shared(
                                side.exchange(),
                                BroadcastSide.class,
                                () -> new BroadcastSide(
                                        context.batches(side.exchange(), 0), side.layout(), context.spiller())));
            }
            this.inMemory = sides.stream().allMatch(BroadcastSide::isInMemory);
        }

        @Override
        public boolean accept(Batch rows) {
            if (inMemory) {
                return match(keys.apply(rows), rows);
            }
            waiting.append(keys.apply(rows).beside(rows));
            return context.spiller().admits(reservation, 2 * waiting.bytes() + (long) Long.BYTES * waiting.size())
                    || matchWaiting();
        }

        @Override
        public void finish() {
            matchWaiting();
        }

        private boolean matchWaiting() {
            Batch rows = waiting.build();
            waiting = new BatchBuilder();
            int count = factory.keys.size();
            boolean wanted = rows.size() == 0 || match(rows.columns(0, count), rows.tail(count));
            reservation.release();
            return wanted;
        }

        private boolean match(Batch rowKeys, Batch rows) {

            List<Vector> columns = new ArrayList<>();
            for (BroadcastSide side : sides) {
                columns.add(side.matches(rowKeys, rows.size()));
            }
            columns.add(factory.position, new TupleVector(rows, null));
            return next.accept(Batch.of(rows.size(), columns.toArray(new Vector[0])));
        }
    }
}

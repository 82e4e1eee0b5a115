package trotter.engine.join;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.exchange.Transport;
import trotter.engine.memory.Reservation;
import trotter.engine.operator.OperatorContext;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.Batch;

/**
 * A side of a join that every task reads whole, to look rows up in it or to filter them by its keys.
 *
 * @param overflows where its tasks say that they went past a {@link BroadcastLimit}; null if it has none
 * @param mostKeyBytes more keys than this filter nothing. The plan fixes it, so that all tasks agree
 */
public record BuildSide(Exchange exchange, @Nullable Exchange overflows, JoinSide side, long mostKeyBytes)
        implements Serializable {
    List<Exchange> reads() {
        return overflows == null ? List.of(exchange) : List.of(exchange, overflows);
    }

    Contents open(OperatorContext context) {
        return context.transport().shared(exchange, Contents.class, () -> {
            boolean complete = overflows == null || context.collect(overflows).size() == 0;
            return new Contents(complete ? context.batches(exchange, 0) : null, side, mostKeyBytes, context.spiller());
        });
    }

    /** What is made from the side's rows, each part when it is first needed. Threads share it. */
    static final class Contents implements Transport.Releasable {
        /** Null if the broadcast is incomplete. */
        private final @Nullable Iterable<Batch> rows;

        private final JoinSide side;
        private final long mostKeyBytes;
        private final Spiller spiller;
        private final Reservation reservation;
        private final Map<Integer, KeyFilter> filters = new HashMap<>();
        private @Nullable JoinTable table;
        private boolean tooLarge;

        private Contents(@Nullable Iterable<Batch> rows, JoinSide side, long mostKeyBytes, Spiller spiller) {
            this.mostKeyBytes = mostKeyBytes;
            this.rows = rows;
            this.side = side;
            this.spiller = spiller;
            this.reservation = new Reservation(spiller.memory());
        }

        boolean isComplete() {
            return rows != null;
        }

        /** Null if the rows do not fit in memory. Only for a side that is complete. */
        synchronized @Nullable JoinTable table() {
            if (table == null && !tooLarge) {
                Reservation building = new Reservation(spiller.memory());
                List<Batch> held = new ArrayList<>();
                long bytes = 0;
                for (Iterator<Batch> batches = Objects.requireNonNull(rows).iterator();
                        !tooLarge && batches.hasNext(); ) {
                    Batch batch = batches.next();
                    held.add(batch);
                    bytes += batch.bytes() + (long) Integer.BYTES * batch.size();
                    tooLarge = !spiller.admitsToKeep(building, bytes);
                }
                table = tooLarge ? null : new JoinTable(held, side, true);
                building.release();
                reservation.forceReserve(table == null ? 0 : table.bytes());
            }
            return table;
        }

        synchronized KeyFilter filter(int keyPart) {
            return filters.computeIfAbsent(keyPart, absent -> {
                KeyFilter filter = rows == null
                        ? KeyFilter.PASSING_ALL
                        : KeyFilter.of(rows, batch -> side.layout().keys(batch).column(keyPart), mostKeyBytes);
                reservation.forceReserve(filter.bytes());
                return filter;
            });
        }

        @Override
        public void release() {
            reservation.release();
        }
    }
}

package trotter.engine.operator;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import trotter.engine.exchange.Exchange;
import trotter.engine.function.Accumulator;
import trotter.engine.vector.Batch;
import trotter.language.plan.AggregateCall;

/**
 * The second half of a GROUP, DISTINCT or shuffled JOIN. It reads one partition at a time, and gives a row for each
 * key: the key, and then each side's bag or aggregates.
 *
 * @param ordered whether keys come in Apache Pig's order
 */
public record FinalAggregation(List<Side> sides, boolean ordered) implements RowSource {
    /**
     * One input. It holds the rows for a bag if {@code collects}, and otherwise the states from {@link
     * PartialAggregation}.
     */
    public record Side(Exchange exchange, KeyLayout layout, boolean collects, List<AggregateCall> aggregates)
            implements Serializable {}

    @Override
    public int pieces() {
        return sides.get(0).exchange().partitions();
    }

    @Override
    public List<Exchange> reads() {
        return sides.stream().map(Side::exchange).toList();
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next) {
        List<GroupMerger.Side> merged = new ArrayList<>();
        List<Iterable<Batch>> rows = new ArrayList<>();
        for (Side side : sides) {
            List<Supplier<Accumulator>> aggregates = new ArrayList<>();
            side.aggregates()
                    .forEach(call -> aggregates.add(
                            context.functions().accumulators(call.function(), call.span(), context.task())));
            boolean partial = !aggregates.isEmpty() && side.aggregates().get(0).phase() == AggregateCall.Phase.PARTIAL;
            merged.add(new GroupMerger.Side(side.layout(), side.collects(), aggregates, partial));
            rows.add(context.batches(side.exchange(), piece));
        }
        return new GroupMerger(
                        merged,
                        ordered,
                        context.task().batchRows(),
                        context.task().batchBytes(),
                        context.spiller(),
                        next)
                .merge(rows);
    }
}

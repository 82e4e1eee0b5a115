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
 * Finishes a grouping, one partition at a time. Each row is a key followed by what each side yields.
 *
 * @param ordered whether keys come in Apache Pig's order
 */
public record FinalAggregation(List<Side> sides, boolean ordered) implements RowSource {
    /** One input: rows for a bag if {@code collects}, and otherwise what {@link PartialAggregation} made for the measures. */
    public record Side(Exchange exchange, KeyLayout layout, boolean collects, List<AggregateCall> measures)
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
            List<Supplier<Accumulator>> measures = new ArrayList<>();
            side.measures()
                    .forEach(measure -> measures.add(
                            context.functions().accumulators(measure.function(), measure.span(), context.task())));
            merged.add(new GroupMerger.Side(side.layout(), side.collects(), measures));
            rows.add(context.batches(side.exchange(), piece));
        }
        return new GroupMerger(merged, ordered, context.task().batchRows(), context.spiller(), next).merge(rows);
    }
}

package trotter.engine.operator;

import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.language.type.Kind;

/**
 * Makes the ranks from {@link RankRows} global, by adding the ranks that earlier tasks used. It drops the writer's
 * number.
 */
public record OffsetRanks(Exchange totals, int writers) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        long[] offsets = context.transport().shared(totals, long[].class, () -> offsets(context.collect(totals)));
        return rows -> {
            long[] writerOfRow = ((NumberVector) rows.column(0)).values();
            long[] local = ((NumberVector) rows.column(1)).values();
            long[] ranks = new long[rows.size()];
            for (int i = 0; i < ranks.length; i++) {
                ranks[i] = local[i] + offsets[(int) writerOfRow[i]];
            }
            return next.accept(Batch.of(rows.size(), new NumberVector(Kind.LONG, rows.size(), ranks, null))
                    .beside(rows.tail(2)));
        };
    }

    private long[] offsets(Batch reports) {
        long[] offsets = new long[writers + 1];
        for (int i = 0; i < reports.size(); i++) {
            offsets[(int) ((NumberVector) reports.column(0)).values()[i] + 1] =
                    ((NumberVector) reports.column(1)).values()[i];
        }
        for (int i = 1; i < offsets.length; i++) {
            offsets[i] += offsets[i - 1];
        }
        return offsets;
    }

    @Override
    public List<Exchange> reads() {
        return List.of(totals);
    }
}

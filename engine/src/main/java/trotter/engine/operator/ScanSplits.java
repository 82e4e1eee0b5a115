package trotter.engine.operator;

import java.util.List;
import java.util.function.LongConsumer;
import trotter.engine.exchange.Exchange;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.vector.Batch;
import trotter.language.plan.Load;

/** Reads a LOAD's splits. */
public record ScanSplits(Load load, Loader loader, List<Split> splits) implements RowSource {
    @Override
    public int pieces() {
        return splits.size();
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next) {
        return read(piece, context, next, bytes -> {});
    }

    @Override
    public boolean read(int piece, OperatorContext context, Operator next, LongConsumer bytesDone) {
        try (BatchReader reader = loader.open(splits.get(piece), load, context.task())) {
            for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
                if (!next.accept(rows)) {
                    return false;
                }
                bytesDone.accept(reader.bytesRead());
            }
            return true;
        }
    }

    @Override
    public List<Exchange> reads() {
        return List.of();
    }
}

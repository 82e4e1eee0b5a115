package trotter.engine.operator;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.io.BatchReader;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.vector.Batch;
import trotter.language.expression.Expression;
import trotter.language.plan.Load;

/** Reads a LOAD's splits. */
public record ScanSplits(
        Load load,
        Loader loader,
        List<Split> splits,
        @Nullable LatePredicates late) implements RowSource {
    /** More of a LOAD's {@link Load#predicates}, which are known only once earlier stages have run. */
    public interface LatePredicates extends Serializable {
        List<Expression> get(OperatorContext context);
    }

    public ScanSplits(Load load, Loader loader, List<Split> splits) {
        this(load, loader, splits, null);
    }

    public ScanSplits withLate(@Nullable LatePredicates more) {
        return loader.usesPredicates() ? new ScanSplits(load, loader, splits, more) : this;
    }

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
        List<Expression> predicates = new ArrayList<>(load.predicates());
        if (late != null) {
            predicates.addAll(late.get(context));
        }
        try (BatchReader reader = loader.open(splits.get(piece), load.withPredicates(predicates), context.task())) {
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

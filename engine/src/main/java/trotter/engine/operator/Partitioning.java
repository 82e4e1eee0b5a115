package trotter.engine.operator;

import java.io.Serializable;
import trotter.engine.exchange.Exchange;
import trotter.engine.function.KeyRouter;
import trotter.engine.key.Boundaries;
import trotter.engine.key.EqualityKeys;
import trotter.engine.vector.Batch;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Span;
import trotter.language.type.Type;

/** Which partition each row of a shuffle goes to. */
public sealed interface Partitioning extends Serializable {
    Partitioner open(OperatorContext context, int partitions);

    /** One task's instance. */
    interface Partitioner {
        /** Puts each row's partition into {@code target}. */
        void assign(Batch rows, int[] target);
    }

    /** Equal keys meet. */
    record ByHash(KeyLayout layout) implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            EqualityKeys keys = new EqualityKeys();
            return (rows, target) -> {
                keys.encode(layout.keys(rows));
                keys.partition(partitions, target);
            };
        }
    }

    /** Equal keys meet, and partitions are in key order. A sample of the keys decides where they are cut. */
    record ByRange(Ordering ordering, Exchange sample) implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            Boundaries boundaries = context.transport()
                    .shared(
                            sample,
                            Boundaries.class,
                            () -> Boundaries.of(context.collect(sample), ordering.directions(), partitions));
            return (rows, target) -> boundaries.locate(ordering.layout().keys(rows), target);
        }
    }

    /** A user's class decides, and equal keys need not meet. */
    record ByUser(KeyLayout layout, Type keyType, FunctionSpec partitioner, Span span) implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            KeyRouter router = context.functions().router(partitioner, span, context.task());
            boolean oneField = layout.columns() != null && layout.columns().size() == 1;
            return (rows, target) -> {
                Batch keys = layout.keys(rows);
                for (int row = 0; row < keys.size(); row++) {
                    target[row] =
                            router.partition(oneField ? keys.column(0).get(row) : keys.row(row), keyType, partitions);
                }
            };
        }
    }
}

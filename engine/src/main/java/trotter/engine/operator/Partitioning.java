package trotter.engine.operator;

import java.io.Serializable;
import trotter.engine.exchange.Exchange;
import trotter.engine.function.CustomPartitioner;
import trotter.engine.key.Boundaries;
import trotter.engine.key.EqualityKeys;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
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

    /** Equal keys meet if their lanes are equal too. The first column is the lane, and each goes to another partition. */
    record ByLane(KeyLayout layout) implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            Partitioner hash = new ByHash(layout).open(context, partitions);
            return (rows, target) -> {
                hash.assign(rows, target);
                long[] lanes = ((NumberVector) rows.column(0)).values();
                for (int row = 0; row < rows.size(); row++) {
                    target[row] = Math.floorMod(target[row] + lanes[row], partitions);
                }
            };
        }
    }

    /** Rows take the partitions in turn. */
    record RoundRobin() implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            int[] turn = {context.index() % partitions};
            return (rows, target) -> {
                for (int row = 0; row < rows.size(); row++) {
                    target[row] = turn[0];
                    turn[0] = (turn[0] + 1) % partitions;
                }
            };
        }
    }

    /**
     * Partitions are in key order, and a sample from {@link SampleKeys} decides where they are cut.
     *
     * @param spreads whether a very common key may fill several neighbours. Its rows are then cut by the piece of the source
     *     that they are in, so ties keep their order. Otherwise equal keys meet.
     */
    record ByRange(Ordering ordering, Exchange sample, boolean spreads) implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            Boundaries boundaries = context.transport()
                    .shared(
                            sample,
                            Boundaries.class,
                            () -> spreads
                                    ? Boundaries.breakingTies(
                                            context.collect(sample), ordering.directions(), partitions)
                                    : Boundaries.of(
                                            context.collect(sample)
                                                    .columns(
                                                            0,
                                                            ordering.directions()
                                                                    .size()),
                                            ordering.directions(),
                                            partitions));
            return (rows, target) -> boundaries.locate(
                    SampleKeys.placed(
                            ordering.layout().keys(rows), context.piece().getAsInt()),
                    target);
        }
    }

    /** A user's class decides, and equal keys need not meet. */
    record ByUser(KeyLayout layout, Type keyType, FunctionSpec partitioner, Span span) implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            CustomPartitioner router = context.functions().router(partitioner, span, context.task());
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

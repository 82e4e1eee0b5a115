package trotter.engine.operator;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.function.CustomPartitioner;
import trotter.engine.key.Boundaries;
import trotter.engine.key.Direction;
import trotter.engine.key.KeyHashes;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.NumberVector;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Span;
import trotter.language.type.Type;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Which partition each row of a shuffle goes to. */
public sealed interface Partitioning extends Serializable {
    Partitioner open(OperatorContext context, int partitions);

    /** One task's instance. */
    interface Partitioner {
        /** Puts each row's partition into {@code target}. */
        void assign(Batch rows, int[] target);
    }

    /** Sends rows with equal keys to the same partition. */
    record ByHash(KeyLayout layout) implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            KeyHashes hashes = new KeyHashes();
            return (rows, target) -> hashes.partition(layout.keys(rows), partitions, target);
        }
    }

    /** Like {@link ByHash}, but adds the first column, a salt from {@code SaltKeys}, to the partition's number. */
    record BySalt(KeyLayout layout) implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            Partitioner hash = new ByHash(layout).open(context, partitions);
            return (rows, target) -> {
                hash.assign(rows, target);
                long[] salts = ((NumberVector) rows.column(0)).values();
                for (int row = 0; row < rows.size(); row++) {
                    target[row] = Math.floorMod(target[row] + salts[row], partitions);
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
     * Partitions by ranges of keys, whose boundaries come from a sample that {@link SampleKeys} took.
     *
     * @param spreads whether a very common key may fill several neighbouring partitions. Its rows are then divided by
     *     their piece of the source, so ties keep their order. Otherwise equal keys share a partition.
     * @param nullIsGreatest whether the rows whose first key is null go to the other end than they would in ORDER
     */
    record ByRange(Ordering ordering, Exchange sample, boolean spreads, boolean nullIsGreatest)
            implements Partitioning {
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
            int greatest = ordering.directions().get(0) == Direction.DESCENDING ? 0 : partitions - 1;
            return (rows, target) -> {
                Batch keys = ordering.layout().keys(rows);
                boundaries.locate(SampleKeys.withPosition(keys, context.piece().getAsInt()), target);
                boolean[] nulls = nullIsGreatest ? Nulls.of(keys.encoded(0)) : null;
                for (int row = 0; nulls != null && row < rows.size(); row++) {
                    target[row] = nulls[row] ? greatest : target[row];
                }
            };
        }
    }

    /** Partitions with the class that PARTITION BY names, which is asked once for each run of equal keys. */
    record ByUser(KeyLayout layout, Type keyType, FunctionSpec partitioner, Span span) implements Partitioning {
        @Override
        public Partitioner open(OperatorContext context, int partitions) {
            CustomPartitioner custom = context.functions().partitioner(partitioner, span, context.task());
            boolean oneField = layout.columns() != null && layout.columns().size() == 1;
            return new Partitioner() {
                private @Nullable Tuple previous;
                private int partition;

                @Override
                public void assign(Batch rows, int[] target) {
                    Batch keys = layout.keys(rows);
                    for (int row = 0; row < keys.size(); row++) {
                        Tuple key = keys.row(row);
                        if (previous == null || Values.compare(key, previous) != 0) {
                            partition = custom.partition(oneField ? key.get(0) : key, keyType, partitions);
                            previous = key;
                        }
                        target[row] = partition;
                    }
                }
            };
        }
    }
}

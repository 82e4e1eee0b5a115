package trotter.engine.operator;

import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.NumberVector;
import trotter.language.type.Kind;

/**
 * Passes the keys of about one row in {@code stride}, at random gaps so that periodic data cannot bias the sample. A
 * last column gives the row's position: the piece of the source in which the shuffling stage will find it.
 *
 * @param mostBytes a task's sample is thinned if it outgrows this, since the stride comes from an estimate
 */
public record SampleKeys(KeyLayout layout, int stride, long mostBytes, Positions positions) implements OperatorFactory {
    /** Gives the position of the rows that a task is reading. */
    public sealed interface Positions extends Serializable {
        int current(OperatorContext context);
    }

    /**
     * For rows that are buffered in an exchange with one partition for each writer. The position is the writer's
     * number.
     */
    public record ByWriter(int firstWriter) implements Positions {
        @Override
        public int current(OperatorContext context) {
            return firstWriter + context.index();
        }
    }

    /** For rows from a {@link SamplingLoader}. The position is the number of the split that the probe lies in. */
    public record ByProbe(int[] splits) implements Positions {
        @Override
        public int current(OperatorContext context) {
            return splits[context.piece().getAsInt()];
        }
    }

    /** Adds a last column with the same position in every row. */
    static Batch withPosition(Batch keys, int position) {
        long[] positions = new long[keys.size()];
        Arrays.fill(positions, position);
        return keys.beside(Batch.of(keys.size(), new NumberVector(Kind.INT, keys.size(), positions, null)));
    }

    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Operator() {
            private final SplittableRandom random = new SplittableRandom(context.index());
            private BatchBuilder sample = new BatchBuilder();
            private int gap = stride;
            private int upcoming = random.nextInt(stride);

            @Override
            public boolean accept(Batch rows) {
                int[] picked = new int[rows.size()];
                int count = 0;
                for (; upcoming < rows.size(); upcoming += 1 + random.nextInt(2 * gap - 1)) {
                    picked[count++] = upcoming;
                }
                upcoming -= rows.size();
                if (count > 0) {
                    sample.append(withPosition(layout.keys(rows).gather(picked, count), positions.current(context)));
                    while (sample.bytes() > mostBytes && sample.size() > 1) {
                        thin();
                    }
                }
                return true;
            }

            private void thin() {
                Batch all = sample.build();
                int first = random.nextInt(2);
                int[] kept = IntStream.range(0, all.size() / 2)
                        .map(i -> first + 2 * i)
                        .toArray();
                sample = new BatchBuilder(kept.length);
                sample.append(all, kept, 0, kept.length);
                gap = Math.min(1 << 28, 2 * gap);
            }

            @Override
            public void finish() {
                next.accept(sample.build());
            }
        };
    }
}

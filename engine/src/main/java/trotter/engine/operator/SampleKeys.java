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
 * Passes the keys of about one row in {@code stride}, at random gaps so that a pattern in the data cannot fool it. A last
 * column gives the row's place: the piece in which the stage that shuffles it will find it.
 *
 * @param mostBytes the stride comes from a guess at the input, so a task's sample that outgrows this is thinned
 */
public record SampleKeys(KeyLayout layout, int stride, long mostBytes, Places places) implements OperatorFactory {
    /** Tells the place of the rows that a task is reading. */
    public sealed interface Places extends Serializable {
        int current(OperatorContext context);
    }

    /** The rows wait in an exchange with one partition for each writer. */
    public record ByWriter(int firstWriter) implements Places {
        @Override
        public int current(OperatorContext context) {
            return firstWriter + context.index();
        }
    }

    /** The rows come from {@link SamplingLoader}, each of which lies in a split. */
    public record ByProbe(int[] splits) implements Places {
        @Override
        public int current(OperatorContext context) {
            return splits[context.piece().getAsInt()];
        }
    }

    /** Keys with a last column that holds one place. */
    static Batch placed(Batch keys, int place) {
        long[] places = new long[keys.size()];
        Arrays.fill(places, place);
        return keys.beside(Batch.of(keys.size(), new NumberVector(Kind.INT, keys.size(), places, null)));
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
                    sample.append(placed(layout.keys(rows).gather(picked, count), places.current(context)));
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

package trotter.engine.operator;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;

/** Passes the keys of about one row in {@code stride}, at random gaps so that a pattern in the data cannot fool it. */
public record SampleKeys(KeyLayout layout, int stride) implements Operation {
    /** The stride comes from a guess at the input. A sample that outgrows this is thinned. */
    private static final long MOST_BYTES = 1 << 20;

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
                sample.append(layout.keys(rows), picked, 0, count);
                if (sample.bytes() > MOST_BYTES && sample.size() > 1) {
                    Batch all = sample.build();
                    int[] kept =
                            IntStream.range(0, all.size() / 2).map(i -> 2 * i).toArray();
                    sample = new BatchBuilder();
                    sample.append(all, kept, 0, kept.length);
                    gap = Math.min(1 << 28, 2 * gap);
                }
                return true;
            }

            @Override
            public void finish() {
                next.accept(sample.build());
            }
        };
    }
}

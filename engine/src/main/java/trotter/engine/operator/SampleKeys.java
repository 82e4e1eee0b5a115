package trotter.engine.operator;

import java.util.SplittableRandom;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;

/** Passes the keys of about one row in {@code stride}, at random gaps so that a pattern in the data cannot fool it. */
public record SampleKeys(KeyLayout layout, int stride) implements Operation {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Operator() {
            private final SplittableRandom random = new SplittableRandom(context.index());
            private final BatchBuilder sample = new BatchBuilder();
            private int upcoming = random.nextInt(stride);

            @Override
            public boolean accept(Batch rows) {
                int[] picked = new int[rows.size()];
                int count = 0;
                for (; upcoming < rows.size(); upcoming += 1 + random.nextInt(2 * stride - 1)) {
                    picked[count++] = upcoming;
                }
                upcoming -= rows.size();
                sample.append(layout.keys(rows), picked, 0, count);
                return true;
            }

            @Override
            public void finish() {
                next.accept(sample.build());
            }
        };
    }
}

package trotter.engine.operator;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.KeyComparator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;

/** Passes a task's smallest rows, in order. Of rows that tie, the earlier ones win. */
public record TopRows(Ordering ordering, int count) implements Operation {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        return new Operator() {
            private final int batchRows = context.task().batchRows();
            private BatchBuilder candidates = new BatchBuilder();

            /** The last of {@code count} rows that are already in hand. Most rows lose against it at once. */
            private @Nullable Batch bar;

            @Override
            public boolean accept(Batch rows) {
                int[] better = Rows.range(0, rows.size());
                int found = rows.size();
                if (bar != null) {
                    KeyComparator comparator = ordering.comparator(rows, bar);
                    found = 0;
                    for (int row = 0; row < rows.size(); row++) {
                        if (comparator.compare(row, 0) < 0) {
                            better[found++] = row;
                        }
                    }
                }
                candidates.append(rows, better, 0, found);
                if (count > 0 && candidates.size() >= count + Math.max(count, batchRows)) {
                    Batch all = candidates.build();
                    int[] order = ordering.order(all);
                    candidates = new BatchBuilder();
                    candidates.append(all, order, 0, count);
                    bar = all.gather(new int[] {order[count - 1]}, 1);
                }
                return count > 0;
            }

            @Override
            public void finish() {
                Batch all = candidates.build();
                context.push(all, Arrays.copyOf(ordering.order(all), Math.min(count, all.size())), next);
            }
        };
    }
}

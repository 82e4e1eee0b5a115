package trotter.engine.expression;

import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;

/** Tests a condition, in slices if need be, and puts together the rows that it lets through. */
record ConditionSelector(Node condition, Slicer slicer) implements Selector {
    private record Picked(Batch batch, int[] rows) implements Selection {}

    @Override
    public Selection select(Batch rows) {
        Passed passed = new Passed(rows);
        slicer.run(rows, frame -> condition.select(frame, true).certain(), passed);
        return passed.whole != null ? passed.whole : new Picked(rows.select(passed.rows, passed.count), passed.rows);
    }

    private static final class Passed implements BiPredicate<Batch, Frame> {
        private final Batch batch;
        private @Nullable Frame whole;
        private int[] rows = {};
        private int count;
        private int tested;

        Passed(Batch batch) {
            this.batch = batch;
        }

        @Override
        public boolean test(Batch slice, Frame kept) {
            if (slice == batch) {
                whole = kept;
                return true;
            }
            rows = tested == 0 ? new int[batch.size()] : rows;
            int[] inSlice = kept.rows();
            for (int i = 0; i < kept.size(); i++) {
                rows[count++] = tested + inSlice[i];
            }
            tested += slice.size();
            return true;
        }
    }
}

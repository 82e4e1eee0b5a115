package trotter.engine.operator;

import trotter.engine.io.BatchWriter;
import trotter.engine.io.Storer;
import trotter.engine.vector.Batch;

/**
 * Writes one part file for each task.
 *
 * @param shuffled whether Apache Pig would write these rows in a reducer, which shows in the file's name
 * @param onePart whether it would use a single one, so that the parts are joined in the end
 */
public record StoreRows(Storer storer, boolean shuffled, boolean onePart, int firstPart) implements Operation {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        String number = Integer.toString(firstPart + context.index());
        String part = (shuffled ? "part-r-" : "part-m-") + "0".repeat(Math.max(0, 5 - number.length())) + number;
        BatchWriter writer = storer.open(part, context.task());
        context.task().resources().onClose(writer::close);
        return new Operator() {
            @Override
            public boolean accept(Batch rows) {
                writer.write(rows);
                return true;
            }

            @Override
            public void finish() {
                writer.finish();
            }
        };
    }

    @Override
    public boolean dependsOnTask() {
        return true;
    }
}

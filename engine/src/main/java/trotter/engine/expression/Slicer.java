package trotter.engine.expression;

import java.util.function.BiPredicate;
import java.util.function.Function;
import trotter.engine.spill.Spiller;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Rows;

/**
 * Evaluates a batch in slices whose values fit in a number of bytes. Nobody knows beforehand how large a function's
 * results are, so each slice is an {@link Attempt}. If it grows too large it stops, and its rows are taken in shorter
 * slices. Those use what it had finished, so no function is called twice for a row and no warning counts twice.
 */
final class Slicer {
    private final long mostBytes;
    private final Warnings warnings;
    private final Spiller spiller;

    /** How many rows are likely to fit, judged by earlier slices. */
    private int sliceRows = Integer.MAX_VALUE;

    Slicer(TaskContext task) {
        mostBytes = task.batchBytes();
        warnings = task.warnings();
        spiller = task.spiller();
    }

    /** Hands over each slice and what was computed from it, in order, and returns false as soon as {@code next} does. */
    <T> boolean run(Batch rows, Function<Frame, T> work, BiPredicate<Batch, T> next) {
        long events = warnings.events();
        Attempt stopped = null;
        int from = 0;
        do {
            while (stopped != null && stopped.end() == from) {
                stopped = stopped.earlier();
            }
            int size = Math.min(sliceRows, (stopped == null ? rows.size() : stopped.boundaryAfter(from)) - from);
            Batch slice = size == rows.size() ? rows : rows.select(Rows.range(from, from + size), size);
            Attempt attempt = new Attempt(from, size, mostBytes, events, stopped, spiller);
            T result;
            try {
                result = work.apply(new Frame(slice, attempt));
            } catch (Attempt.TooLarge tooLarge) {
                stopped = attempt;
                sliceRows = Math.min(size / 2, attempt.fittingRows());
                continue;
            } finally {
                attempt.release();
            }
            sliceRows = Math.max(sliceRows, attempt.fittingRows());
            attempt.finish();
            if (!next.test(slice, result)) {
                return false;
            }
            from += size;
        } while (from < rows.size());
        return true;
    }
}

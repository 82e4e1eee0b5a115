package trotter.report.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that went into a step and have no part in its result.
 *
 * @param atLeast whether this is only a lower bound, because the step can also repeat rows
 */
public record DroppedRows(long rows, long of, boolean atLeast) {
    /**
     * Null unless the counts prove that rows were dropped. It is also null for GROUP, which drops none, and for LIMIT
     * and SPLIT, where fewer rows are expected.
     */
    public static @Nullable DroppedRows of(String operator, StepRows counts) {
        boolean repeats = List.of("JOIN", "FOREACH").contains(operator);
        if (!counts.isExact()
                || !(repeats || List.of("FILTER", "SAMPLE", "DISTINCT").contains(operator))) {
            return null;
        }
        long largest = counts.in().stream().mapToLong(CountedRows::count).max().orElse(0);
        long out = counts.out().count();
        return out < largest ? new DroppedRows(largest - out, largest, repeats && out > 0) : null;
    }

    public double share() {
        return (double) rows / of;
    }
}

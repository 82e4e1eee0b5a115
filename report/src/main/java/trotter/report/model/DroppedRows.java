package trotter.report.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that went into a step and have no part in its result.
 *
 * @param atLeast whether repeats of other rows may hide more
 */
public record DroppedRows(long rows, long of, boolean atLeast) {
    /** Null unless the counts prove a loss. GROUP loses nothing, LIMIT says how much, and the branches of a SPLIT share. */
    public static @Nullable DroppedRows of(String operator, Throughput counts) {
        boolean repeats = List.of("JOIN", "FOREACH").contains(operator);
        if (!counts.isExact()
                || !(repeats || List.of("FILTER", "SAMPLE", "DISTINCT").contains(operator))) {
            return null;
        }
        long largest = counts.in().stream().mapToLong(RowEstimate::count).max().orElse(0);
        long out = counts.out().count();
        return out < largest ? new DroppedRows(largest - out, largest, repeats && out > 0) : null;
    }

    public double share() {
        return (double) rows / of;
    }
}

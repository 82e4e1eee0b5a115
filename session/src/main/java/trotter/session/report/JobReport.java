package trotter.session.report;

import java.util.List;
import trotter.engine.task.Warnings;
import trotter.language.source.Span;

/**
 * What one job did.
 *
 * @param read each LOAD that was read
 * @param stored each STORE that is now in place
 * @param failed the location of each STORE that left nothing
 */
public record JobReport(
        List<RowCount> read,
        List<RowCount> stored,
        List<String> failed,
        List<Warnings.Warning> warnings,
        long spilledBytes) {
    /** The rows of a location, which is given as the script wrote it. */
    public record RowCount(String location, long rows, Span span) {}
}

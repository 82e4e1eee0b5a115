package trotter.session.outcome;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Profile;
import trotter.engine.task.Warnings;
import trotter.language.plan.Load;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/**
 * What one job did.
 *
 * @param read each LOAD that was read
 * @param stored each STORE that is now in place
 * @param results what became of each STORE, ASSERT and DUMP
 * @param handedOver the same for each STORE that feeds a job jar, and so is no output of the script
 * @param query what the back end was given, to whose nodes the profile refers
 */
public record JobReport(
        List<RowCount> read,
        List<RowCount> stored,

        List<Warnings.Warning> warnings,
        long spilledBytes,
        List<Result> results,
        List<Result> handedOver,
        Query query,
        Profile profile) {
    /** The report of a job that no summary should count. */
    public static final JobReport NOTHING = new JobReport(
            List.of(), List.of(), List.of(), 0, List.of(), List.of(), new Query(List.of()), Profile.EMPTY);

    public List<Result> allResults() {
        return Stream.concat(results.stream(), handedOver.stream()).toList();
    }

    /** Each warning once, saying how often it arose. */
    public List<Diagnostic> countedWarnings() {
        List<Diagnostic> counted = new ArrayList<>();
        for (Warnings.Warning warning : warnings) {
            counted.add(
                    warning.count() > 1
                            ? warning.first().withNote("this happened " + Quantities.of(warning.count(), "time"))
                            : warning.first());
        }
        return counted;
    }

    /** The rows of a location, which is given as the script wrote it. */
    public record RowCount(String location, long rows, Span span) {}

    /** A sink, with all that it reads. */
    public record Result(
            Sink sink,
            List<Load> loads,
            long rows,
            @Nullable ScriptException failure) {}
}

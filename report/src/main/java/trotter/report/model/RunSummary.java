package trotter.report.model;

import java.time.Instant;
import java.util.List;
import trotter.session.outcome.ExitCode;

/**
 * All that a run's report says, as plain values with secrets already hidden. docs/report.md explains each part.
 *
 * @param script the name of the script that the user started
 */
public record RunSummary(
        String script,
        String mode,
        Instant started,
        long nanos,
        ExitCode exitCode,
        List<ReportMessage> errors,
        List<ReportMessage> warnings,
        List<JobSummary> jobs,
        List<Listing> listings) {
    /** A run with errors has failed even if it exits with zero, as the prompt does. */
    public CompletionStatus status() {
        if (exitCode == ExitCode.CANCELLED) {
            return CompletionStatus.STOPPED;
        }
        return exitCode == ExitCode.SUCCESS && errors.isEmpty() ? CompletionStatus.SUCCEEDED : CompletionStatus.FAILED;
    }

    public List<StepSummary> steps() {
        return jobs.stream().flatMap(job -> job.steps().stream()).toList();
    }
}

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
        List<Message> errors,
        List<Message> warnings,
        List<JobSummary> jobs,
        List<Listing> listings) {
    /** The prompt goes on after a mistake and exits with zero, which is no success. */
    public Status status() {
        if (exitCode == ExitCode.CANCELLED) {
            return Status.STOPPED;
        }
        return exitCode == ExitCode.SUCCESS && errors.isEmpty() ? Status.SUCCEEDED : Status.FAILED;
    }

    public List<StepSummary> steps() {
        return jobs.stream().flatMap(job -> job.steps().stream()).toList();
    }
}

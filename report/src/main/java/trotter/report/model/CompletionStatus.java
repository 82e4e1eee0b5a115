package trotter.report.model;

import java.util.Locale;

/** How a run, a job or a step ended. A step is stopped by a cancellation, or by the failure of another. */
public enum CompletionStatus {
    SUCCEEDED,
    FAILED,
    STOPPED;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package trotter.lint;

import java.util.Comparator;
import java.util.List;

/**
 * What a check of many scripts found in one.
 *
 * @param parameters those that need a value
 * @param library whether it only defines macros, or is a part of another script
 */
public record ScriptReport(String name, List<Finding> findings, List<String> parameters, boolean library) {
    /** The most serious comes first. */
    public enum Status {
        MISTAKES,
        UNSUPPORTED,
        DIFFERS,
        PARTIAL,
        READY,
        LIBRARY
    }

    public Status status() {
        return switch (findings.stream()
                .map(Finding::kind)
                .min(Comparator.naturalOrder())
                .orElse(Finding.Kind.NOTE)) {
            case MISTAKE -> Status.MISTAKES;
            case UNSUPPORTED -> Status.UNSUPPORTED;
            case DIFFERENCE -> Status.DIFFERS;
            case UNCHECKED -> Status.PARTIAL;
            case WARNING, NOTE -> library ? Status.LIBRARY : Status.READY;
        };
    }

    /** False if something could not be checked, whatever the status. */
    public boolean isComplete() {
        return findings.stream().noneMatch(finding -> finding.kind() == Finding.Kind.UNCHECKED);
    }

    public boolean willFail() {
        return status() == Status.MISTAKES || status() == Status.UNSUPPORTED;
    }
}

package trotter.report.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One relation or output of the script, in one job.
 *
 * @param inputs the ids of the steps whose rows it takes
 * @param scalars the ids of the steps whose only row its expressions read
 * @param counts what the statement takes and gives by the script's meaning, however it ran
 * @param asRun what its own work was given and gave, where the optimiser left one of the counts unknown
 * @param ranWith the id of the step that did its work, and has its time
 * @param nanos summed over all tasks
 */
public record StepSummary(
        String id,
        @Nullable String alias,
        String operator,
        @Nullable String location,
        ScriptPosition position,
        CompletionStatus status,
        List<String> inputs,
        List<String> scalars,
        StepRows counts,
        @Nullable StepRows asRun,
        @Nullable DroppedRows dropped,
        @Nullable String ranWith,
        long nanos,
        long spilledBytes,
        List<String> notes) {
    /** As in {@code adults = FILTER} or {@code STORE adults}. */
    public String title() {
        if (alias == null) {
            return operator;
        }
        return isOutput() ? operator + " " + alias : alias + " = " + operator;
    }

    public boolean isOutput() {
        return List.of("STORE", "DUMP", "SHOW", "SUMMARIZE", "ASSERT").contains(operator);
    }
}

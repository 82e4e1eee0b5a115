package trotter.report.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning.
 *
 * @param notes the likely fix, the data file and line, a sample
 * @param step the id of the step at which it arose
 */
public record ReportMessage(
        String text,
        List<String> notes,
        long count,
        @Nullable ScriptPosition position,
        @Nullable String step) {}

package trotter.report.model;

import org.jspecify.annotations.Nullable;

/**
 * A line of a script.
 *
 * @param listing its place among the run's listings, or -1 if the file is not shown
 * @param call the macro call that the line was expanded for
 */
public record ScriptPosition(
        int listing, String file, int line, @Nullable ScriptPosition call) {}

package trotter.language.syntax;

import org.jspecify.annotations.Nullable;

/** The options of EXPLAIN and ILLUSTRATE: {@code -script}, {@code -out}, {@code -brief}, {@code -dot}, {@code -xml}. */
public record InspectOptions(
        @Nullable Name script, @Nullable Name out, boolean brief, Format format, ScriptArguments arguments) {
    /** How a plan is printed. */
    public enum Format {
        TEXT,
        DOT,
        XML
    }
}

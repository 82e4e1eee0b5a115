package trotter.language.parameter;

import org.jspecify.annotations.Nullable;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/** Lets parameter substitution run commands in the session, and tell it which parameters are used. */
public interface ParameterHost {
    /** Runs a command from backticks and gives its output, or throws {@link ScriptException}. */
    String run(String command);

    /** Throws {@link ScriptException} if {@code declare}, {@code default} or {@code sh} is forbidden. */
    default void permit(String command, Span place) {}

    /** @param value what was put in place of the name; null in text that is not substituted now, such as a macro's body */
    default void used(String name, @Nullable String value) {}

    /** A {@code %default} that is written as {@code ''} has taken effect. */
    default void defaultedToEmpty(String name, Span place) {}
}

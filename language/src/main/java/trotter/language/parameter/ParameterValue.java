package trotter.language.parameter;

import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;
import trotter.language.symbol.Symbol;

/**
 * The text that a parameter stands for.
 *
 * @param place its name where it was given the value; null if a program gave it
 */
public record ParameterValue(String text, @Nullable Span place) {
    public Symbol symbol(String name) {
        return new Symbol(Symbol.Role.PARAMETER, name, place, place, null, text);
    }
}

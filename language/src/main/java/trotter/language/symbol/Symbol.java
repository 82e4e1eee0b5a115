package trotter.language.symbol;

import org.jspecify.annotations.Nullable;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.Type;

/**
 * What a name in a script stands for.
 *
 * @param place the name in its definition; null if the script does not define it
 * @param extent the whole definition
 * @param type for a relation, that of one row; null if it has none, or if an error hides it
 * @param text a parameter's value, a macro's signature, or what a DEFINE names; otherwise empty
 */
public record Symbol(
        Role role,
        String name,
        @Nullable Span place,
        @Nullable Span extent,
        @Nullable Type type,
        String text) {
    /** A {@code SCRIPT} is the file of an IMPORT, {@code run} or {@code exec}. */
    public enum Role {
        RELATION,
        NESTED_ALIAS,
        FIELD,
        FUNCTION,
        MACRO,
        PARAMETER,
        SCRIPT
    }

    public static Symbol script(Source file) {
        return new Symbol(Role.SCRIPT, file.name(), new Span(file, 0, 0), null, null, "");
    }
}

package trotter.language.macro;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.syntax.Statement;

/**
 * A script that has been read. Text that could not be parsed is an invalid statement in its place. If the parameters
 * could not be substituted, all its statements are invalid.
 *
 * @param substituted the text with parameters replaced
 * @param expanded the text with macros and imports replaced too; null if there are none
 */
public record Script(
        List<Statement> statements,
        String substituted,
        @Nullable String expanded) {}

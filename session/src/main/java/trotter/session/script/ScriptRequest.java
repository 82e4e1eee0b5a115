package trotter.session.script;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Source;
import trotter.language.syntax.Name;
import trotter.language.syntax.ScriptArguments;

/**
 * A script to run, with the parameters that it is given.
 *
 * @param file null if the text is given instead
 * @param parameters each {@code name=value}
 * @param leavesSubstituted whether {@code FILE.substituted} is written before the script runs
 */
public record ScriptRequest(
        @Nullable String file,
        @Nullable Source text,
        List<String> parameters,
        List<String> parameterFiles,
        boolean leavesSubstituted) {
    public static ScriptRequest ofFile(String file, List<String> parameters, List<String> parameterFiles) {
        return new ScriptRequest(file, null, parameters, parameterFiles, false);
    }

    /** The script that a statement such as {@code exec} names. */
    public static ScriptRequest ofFile(Name file, ScriptArguments arguments) {
        return ofFile(
                file.text(),
                arguments.assignments(),
                arguments.files().stream().map(Name::text).toList());
    }

    public static ScriptRequest ofText(Source text, List<String> parameters, List<String> parameterFiles) {
        return new ScriptRequest(null, text, parameters, parameterFiles, false);
    }

    /** The file, or the name of the text. */
    public String name() {
        return file != null ? file : Objects.requireNonNull(text).name();
    }

    public ScriptRequest leavingSubstituted() {
        return new ScriptRequest(file, text, parameters, parameterFiles, true);
    }
}

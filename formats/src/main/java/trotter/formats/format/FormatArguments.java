package trotter.formats.format;

import java.util.List;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** Checks on the arguments of USING. */
public final class FormatArguments {
    private FormatArguments() {}

    /** Rejects more arguments than a format has. */
    public static void atMost(int most, List<String> arguments, String usage) {
        if (arguments.size() > most) {
            throw Diagnostic.error("too many arguments: " + arguments.size() + " are given", null)
                    .withLabel("write " + usage)
                    .exception();
        }
    }

    /** The error for an argument that is none of its choices. */
    public static ScriptException unknown(String what, String written, List<String> choices) {
        return Diagnostic.error("'" + written + "' is not " + what, null)
                .withNearest(written, choices)
                .withNote("the choices are " + String.join(", ", choices))
                .exception();
    }
}

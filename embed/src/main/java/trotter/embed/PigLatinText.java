package trotter.embed;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.pig.FuncSpec;
import org.jspecify.annotations.Nullable;

/** Quotes a program's values for use in Pig Latin, so that they cannot be read as code. */
public final class PigLatinText {
    private PigLatinText() {}

    public static String string(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "'";
    }

    public static String function(FuncSpec function) {
        String[] arguments = function.getCtorArgs();
        return function.getClassName()
                + Arrays.stream(arguments == null ? new String[0] : arguments)
                        .map(PigLatinText::string)
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    /** A REGISTER statement for a file of functions in a scripting language. */
    public static String register(String path, String language, @Nullable String namespace) {
        return "REGISTER " + string(path) + " USING " + language
                + (namespace == null || namespace.isEmpty() ? "" : " AS " + namespace) + ";";
    }
}

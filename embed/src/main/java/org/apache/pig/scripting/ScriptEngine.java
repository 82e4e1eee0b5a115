package org.apache.pig.scripting;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Tells a launcher such as Oozie whether a file is a control script. */
public abstract class ScriptEngine {
    /** The languages of control scripts. */
    public enum SupportedScriptLang {
        jython
    }

    /** Null for Pig Latin. A pipe can be read only once, so only a plain file's first line is looked at. */
    public static @Nullable SupportedScriptLang getSupportedScriptLang(String file) throws IOException {
        return file.endsWith(".py") || (Files.isRegularFile(Path.of(file)) && startsAsPython(Path.of(file)))
                ? SupportedScriptLang.jython
                : null;
    }

    private static boolean startsAsPython(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            String first = new String(in.readNBytes(128), StandardCharsets.ISO_8859_1)
                    .lines()
                    .findFirst()
                    .orElse("");
            return first.startsWith("#!") && first.contains("ython");
        }
    }
}

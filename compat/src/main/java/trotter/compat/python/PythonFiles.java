package trotter.compat.python;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.ScriptFunctions;
import trotter.compat.code.UserCode;
import trotter.formats.process.ProcessEnvironment;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/** Opens the files of {@code REGISTER ... USING}. */
public final class PythonFiles {
    /** The interpreters that can run a file. */
    public enum Engine {
        JYTHON,
        CPYTHON
    }

    private PythonFiles() {}

    /** The engine that a word after USING names. */
    public static Engine engine(String written, Span span) {
        String name = written.toLowerCase(Locale.ROOT);
        if (name.equals("jython") || name.equals("org.apache.pig.scripting.jython.jythonscriptengine")) {
            return Engine.JYTHON;
        } else if (name.equals("streaming_python")
                || name.equals("org.apache.pig.scripting.streaming.python.pythonscriptengine")) {
            return Engine.CPYTHON;
        }
        String language = name.equals("javascript") || name.endsWith(".jsscriptengine")
                ? "JavaScript"
                : name.contains("groovy") ? "Groovy" : name.contains("ruby") ? "Ruby" : null;
        throw (language != null
                        ? Diagnostic.unsupported("functions in " + language + " are not supported", span)
                                .withLabel("write them in Python or Java")
                        : Diagnostic.error("no language named '" + written + "'", span)
                                .withLabel("write streaming_python for Python 3, or jython for Python 2.7"))
                .exception();
    }

    /** @param namespace what a script writes before the dot, if anything */
    public static ScriptFunctions open(
            Engine engine,
            Path file,
            @Nullable String namespace,
            UserCode code,
            ProcessEnvironment processEnvironment,
            Settings settings) {
        PythonFile source = new PythonFile(file, namespace == null ? "" : namespace + ".", processEnvironment);
        return engine == Engine.JYTHON
                ? new JythonFunctions(source, code, settings)
                : new CpythonFunctions(source, settings);
    }
}

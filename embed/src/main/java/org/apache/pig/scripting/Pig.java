package org.apache.pig.scripting;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.embed.ControlScript;
import trotter.embed.EmbeddedSession;
import trotter.embed.PigLatinText;
import trotter.language.source.Source;

/** Pig Latin in a control script, whose parameters have no values yet. See docs/embedding.md. */
public class Pig {
    private static final Pattern PARAMETER = Pattern.compile("\\$\\{?(_*[A-Za-z]\\w*)");

    private final ControlScript script;
    private final Source text;

    private Pig(Source text) throws IOException {
        this.text = text;
        script = ControlScript.current();
    }

    public static Pig compile(String text) throws IOException {
        return compile(null, text);
    }

    /** @param name what the pipeline is called in messages and in the statistics */
    public static Pig compile(@Nullable String name, String text) throws IOException {
        return new Pig(new Source(Objects.requireNonNullElse(name, "pipeline"), text + "\n"));
    }

    public static Pig compileFromFile(String file) throws IOException {
        return compileFromFile(null, file);
    }

    public static Pig compileFromFile(@Nullable String name, String file) throws IOException {
        return compile(
                Objects.requireNonNullElse(name, file),
                embeddedSession().read(file).text());
    }

    /** Runs an {@code fs} command, such as {@code rm -r out}, and gives its exit code. */
    public static int fs(String command) throws IOException {
        return ControlScript.current().fs(command);
    }

    public static void registerJar(String path) throws IOException {
        embeddedSession().registerJar(path);
    }

    /** Registers a Jython file's functions. */
    public static void registerUDF(String file, @Nullable String namespace) throws IOException {
        embeddedSession().submit(PigLatinText.register(file, "jython", namespace));
    }

    /** Names a function with its arguments, or a command, for all later pipelines. */
    public static void define(String name, String definition) throws IOException {
        embeddedSession().submit("DEFINE " + name + " " + definition + ";");
    }

    public static void set(String key, String value) throws IOException {
        embeddedSession().context().getProperties().setProperty(key, value);
    }

    private static EmbeddedSession embeddedSession() throws IOException {
        return ControlScript.current().embeddedSession();
    }

    /** Takes each parameter from the Python variable of its name, if there is one. */
    public BoundScript bind() throws IOException {
        Map<String, Object> variables = new HashMap<>();
        PARAMETER
                .matcher(text.text())
                .results()
                .forEach(use -> variables.computeIfAbsent(use.group(1), ControlScript::variable));
        return bind(variables);
    }

    public BoundScript bind(Map<String, Object> parameters) throws IOException {
        return bind(List.of(parameters));
    }

    /** One run for each map. */
    public BoundScript bind(List<Map<String, Object>> runs) throws IOException {
        List<Map<String, String>> all = new ArrayList<>();
        for (Map<String, Object> parameters : runs) {
            Map<String, String> values = new HashMap<>();
            for (Map.Entry<String, Object> parameter : parameters.entrySet()) {
                if (parameter.getValue() == null) {
                    throw new IOException(
                            "the parameter '" + parameter.getKey() + "' is None; give it a value or leave it out");
                }
                // As on the command line, a value may come in quotes.
                values.put(parameter.getKey(), parameter.getValue().toString().replaceFirst("^'([^']*)'$", "$1"));
            }
            all.add(values);
        }
        return new BoundScript(script, text, all);
    }
}

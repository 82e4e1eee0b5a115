package org.apache.pig.scripting;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import trotter.embed.ControlScript;
import trotter.language.source.Source;

/** Pig Latin with one or more sets of values for its parameters. */
public class BoundScript {
    private final ControlScript script;
    private final Source text;
    private final List<Map<String, String>> runs;

    BoundScript(ControlScript script, Source text, List<Map<String, String>> runs) {
        this.script = script;
        this.text = text;
        this.runs = runs;
    }

    public PigStats runSingle() throws IOException {
        return runSingle(new Properties());
    }

    public PigStats runSingle(String propertiesFile) throws IOException {
        return runSingle(properties(propertiesFile));
    }

    public PigStats runSingle(@Nullable Properties settings) throws IOException {
        if (runs.size() != 1) {
            throw new IOException(
                    "this is bound to " + runs.size() + " sets of parameters; call run() in place of runSingle()");
        }
        return run(settings).get(0);
    }

    public List<PigStats> run() throws IOException {
        return run(new Properties());
    }

    public List<PigStats> run(String propertiesFile) throws IOException {
        return run(properties(propertiesFile));
    }

    /** Runs each set in turn, since one run already uses every core. */
    public List<PigStats> run(@Nullable Properties settings) throws IOException {
        if (settings != null) {
            script.embeddedSession().context().getProperties().putAll(settings);
        }
        List<PigStats> results = new ArrayList<>();
        for (Map<String, String> values : runs) {
            results.add(script.run(text, values));
        }
        return results;
    }

    public void describe(String alias) throws IOException {
        inspect("DESCRIBE " + alias + ";");
    }

    public void explain() throws IOException {
        inspect("EXPLAIN;");
    }

    public void illustrate() throws IOException {
        inspect("ILLUSTRATE;");
    }

    private void inspect(String statement) throws IOException {
        if (!runs.isEmpty()) {
            script.inspect(text, runs.get(0), statement);
        }
    }

    private Properties properties(String file) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(script.embeddedSession().read(file).text()));
        return properties;
    }
}

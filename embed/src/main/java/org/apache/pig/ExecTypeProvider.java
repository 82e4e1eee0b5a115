package org.apache.pig;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import trotter.embed.EmbeddingHost;
import trotter.embed.PigExceptions;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** Finds a mode by its name. */
public class ExecTypeProvider {
    /** The mode that the property {@code exectype} names, or else mapreduce if a cluster is configured, and otherwise local. */
    public static ExecType selectExecType(Properties properties) throws PigException {
        Map<String, String> values = new HashMap<>();
        properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
        String name = trotter.session.state.ExecutionMode.chosen(
                        new Settings(values), EmbeddingHost.host().environment())
                .text(Setting.MODE);
        return name.isEmpty() ? ExecType.LOCAL : fromString(name);
    }

    public static ExecType fromString(String name) throws PigException {
        trotter.session.state.ExecutionMode mode = trotter.session.state.ExecutionMode.named(name);
        if (mode == null) {
            throw new PigException(
                    "Trotter has no mode '" + name + "'; use local, mapreduce, spark or spark_local",
                    PigExceptions.UNKNOWN_MODE);
        }
        return switch (mode) {
            case LOCAL -> ExecType.LOCAL;
            case MAPREDUCE -> ExecType.MAPREDUCE;
            case SPARK -> Mode.SPARK;
            case SPARK_LOCAL -> Mode.SPARK_LOCAL;
        };
    }
}

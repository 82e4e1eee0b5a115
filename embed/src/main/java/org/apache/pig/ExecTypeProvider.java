package org.apache.pig;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import trotter.embed.Failures;
import trotter.embed.ThisProcess;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** Finds a mode by its name. */
public class ExecTypeProvider {
    /** The mode that the property {@code exectype} names, or else mapreduce if a cluster is configured, and otherwise local. */
    public static ExecType selectExecType(Properties properties) throws PigException {
        Map<String, String> values = new HashMap<>();
        properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
        String name = trotter.session.state.Mode.chosen(
                        new Settings(values), ThisProcess.host().environment())
                .text(Setting.MODE);
        return name.isEmpty() ? ExecType.LOCAL : fromString(name);
    }

    public static ExecType fromString(String name) throws PigException {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "local", "tez_local" -> ExecType.LOCAL;
            case "spark" -> org.apache.pig.Mode.SPARK;
            case "spark_local" -> org.apache.pig.Mode.SPARK_LOCAL;
            case "mapreduce", "mapred", "mr", "tez" -> ExecType.MAPREDUCE;
            default ->
                throw new PigException(
                        "Trotter has no mode '" + name + "'; use local, mapreduce, spark or spark_local",
                        Failures.UNKNOWN_MODE);
        };
    }
}

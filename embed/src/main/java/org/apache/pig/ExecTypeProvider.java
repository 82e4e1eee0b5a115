package org.apache.pig;

import java.util.Locale;
import java.util.Properties;
import trotter.embed.Failures;

/** Finds a mode by its name. */
public class ExecTypeProvider {
    /** The mode that the property {@code exectype} names, which is local unless set. */
    public static ExecType selectExecType(Properties properties) throws PigException {
        return fromString(properties.getProperty("exectype", "local"));
    }

    public static ExecType fromString(String name) throws PigException {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "local", "tez_local", "spark_local" -> ExecType.LOCAL;
            case "mapreduce", "mapred", "mr" -> ExecType.MAPREDUCE;
            default -> throw new PigException("Trotter has no mode '" + name + "'; use 'local'", Failures.UNKNOWN_MODE);
        };
    }
}

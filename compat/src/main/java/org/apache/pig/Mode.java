package org.apache.pig;

import java.util.Properties;

/** The modes that {@link ExecType} has constants for. */
enum Mode implements ExecType {
    LOCAL,
    MAPREDUCE;

    @Override
    public boolean accepts(Properties properties) {
        return name().equalsIgnoreCase(properties.getProperty("exectype"));
    }

    @Override
    public boolean isLocal() {
        return this == LOCAL;
    }
}

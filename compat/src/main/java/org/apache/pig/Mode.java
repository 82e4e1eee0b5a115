package org.apache.pig;

import java.util.Properties;

/** The modes that run as themselves. */
enum Mode implements ExecType {
    LOCAL,
    MAPREDUCE,
    SPARK,
    SPARK_LOCAL;

    @Override
    public boolean accepts(Properties properties) {
        return name().equalsIgnoreCase(properties.getProperty("exectype"));
    }

    @Override
    public boolean isLocal() {
        return name().endsWith("LOCAL");
    }
}

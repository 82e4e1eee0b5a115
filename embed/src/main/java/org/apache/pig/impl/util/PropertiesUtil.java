package org.apache.pig.impl.util;

import java.util.Properties;
import trotter.embed.EmbeddingHost;

/** The settings that a {@code PigServer} starts with, unless it is given its own. */
public class PropertiesUtil {
    public static Properties loadDefaultProperties() {
        return EmbeddingHost.properties();
    }

    public static void loadDefaultProperties(Properties properties) {
        properties.putAll(loadDefaultProperties());
    }
}

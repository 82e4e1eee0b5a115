package org.apache.pig.backend.hadoop.datastorage;

import java.util.Properties;
import org.apache.hadoop.conf.Configuration;

/** Converts between properties and Hadoop's configurations. */
public class ConfigurationUtil {
    public static Configuration toConfiguration(Properties properties) {
        return toConfiguration(properties, false);
    }

    public static Configuration toConfiguration(Properties properties, boolean withDefaults) {
        Configuration conf = new Configuration(withDefaults);
        properties.stringPropertyNames().forEach(key -> conf.set(key, properties.getProperty(key)));
        return conf;
    }

    public static Properties toProperties(Configuration conf) {
        Properties properties = new Properties();
        conf.forEach(entry -> properties.setProperty(entry.getKey(), entry.getValue()));
        return properties;
    }

    public static void mergeConf(Configuration target, Configuration changes) {
        changes.forEach(entry -> target.set(entry.getKey(), entry.getValue()));
    }

    public static Properties getLocalFSProperties() {
        Properties properties = toProperties(new Configuration());
        properties.setProperty("fs.defaultFS", "file:///");
        return properties;
    }
}

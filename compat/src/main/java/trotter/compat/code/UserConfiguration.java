package trotter.compat.code;

import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.impl.util.UDFContext;

/** The configuration with which the API's helpers reach files for users' code. */
public final class UserConfiguration {
    private UserConfiguration() {}

    /** That of the running task or script, or else Hadoop's defaults, with these properties over it. */
    public static Configuration with(Properties properties) {
        Configuration task = UDFContext.getUDFContext().getJobConf();
        UserCodeContext userCode = UserCodeContext.current();
        Configuration conf = task != null
                ? new Configuration(task)
                : userCode != null ? new Configuration(userCode.configuration()) : new Configuration();
        properties.stringPropertyNames().forEach(key -> conf.set(key, properties.getProperty(key)));
        return conf;
    }
}

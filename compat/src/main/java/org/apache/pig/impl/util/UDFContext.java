package org.apache.pig.impl.util;

import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.SharedProperties;
import trotter.compat.code.UserCodeContext;

/** The properties that users' code leaves while a script is planned and reads in tasks, and the job's settings. */
public class UDFContext {
    private static final String CONFIGURATION_KEY = "pig.udf.context";

    /** For threads that the engine did not start, such as a unit test's. */
    private static final ThreadLocal<UDFContext> OUTSIDE =
            ThreadLocal.withInitial(() -> new UDFContext(new SharedProperties(), null));

    private final @Nullable UserCodeContext userCode;
    private SharedProperties properties;
    private @Nullable Configuration jobConfiguration;
    private @Nullable Properties clientProperties;

    /** For the engine. Apache Pig has no such constructor. */
    public UDFContext(SharedProperties properties, @Nullable UserCodeContext userCode) {
        this.properties = properties;
        this.userCode = userCode;
    }

    public static UDFContext getUDFContext() {
        UserCodeContext userCode = UserCodeContext.current();
        return userCode == null ? OUTSIDE.get() : userCode.udfContext();
    }

    public static void setUdfContext(UDFContext context) {
        OUTSIDE.set(context);
    }

    public static void staticDataCleanup() {
        OUTSIDE.remove();
    }

    public Properties getUDFProperties(Class<?> owner, @Nullable String @Nullable [] signature) {
        return properties.of(owner, signature);
    }

    public Properties getUDFProperties(Class<?> owner) {
        return getUDFProperties(owner, null);
    }

    public void setClientSystemProps(Properties properties) {
        clientProperties = properties;
    }

    /** Java's system properties, overlaid with the script's settings. */
    public Properties getClientSystemProps() {
        if (clientProperties == null) {
            clientProperties = new Properties();
            clientProperties.putAll(System.getProperties());
            if (userCode != null) {
                clientProperties.putAll(userCode.settings().values());
            }
        }
        return clientProperties;
    }

    public Properties getClientSysProps() {
        return getClientSystemProps();
    }

    public void addJobConf(@Nullable Configuration configuration) {
        jobConfiguration = configuration;
    }

    /** Null while the script is planned, which is how many functions tell. */
    public @Nullable Configuration getJobConf() {
        return jobConfiguration == null && userCode != null && userCode.isTask()
                ? userCode.configuration()
                : jobConfiguration;
    }

    public boolean isFrontend() {
        return userCode != null
                ? !userCode.isTask()
                : jobConfiguration == null || jobConfiguration.get("mapreduce.task.attempt.id") == null;
    }

    public boolean isUDFConfEmpty() {
        return properties.isEmpty();
    }

    public void reset() {
        properties = new SharedProperties();
    }

    public void serialize(Configuration configuration) throws IOException {
        configuration.set(CONFIGURATION_KEY, ObjectSerializer.serialize(properties));
    }

    public void deserialize() throws IOException {
        if (jobConfiguration != null
                && ObjectSerializer.deserialize(jobConfiguration.get(CONFIGURATION_KEY))
                        instanceof SharedProperties read) {
            properties = read;
        }
    }

    @Override
    public UDFContext clone() {
        UDFContext copy = new UDFContext(properties, userCode);
        copy.jobConfiguration = jobConfiguration;
        copy.clientProperties = clientProperties;
        return copy;
    }
}

package org.apache.pig.impl;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.ExecType;
import org.apache.pig.FuncSpec;
import org.apache.pig.PigException;
import org.apache.pig.backend.datastorage.DataStorage;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.datastorage.HDataStorage;
import org.apache.pig.backend.hadoop.executionengine.util.MapRedUtil;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;

/** A mode with its properties, and the way in which users' code finds and makes other functions. */
public class PigContext implements Serializable {
    private static final long serialVersionUID = 1;

    public static final String JOB_NAME = "jobName";
    public static final String JOB_NAME_PREFIX = "PigLatin";
    public static final String JOB_PRIORITY = "jobPriority";
    public static final String PIG_CMD_ARGS_REMAINDERS = "pig.cmd.args.remainders";

    private final Properties properties;
    private ExecType execType;
    private @Nullable String lastAlias;

    public PigContext() {
        this(ExecType.MAPREDUCE, new Properties());
    }

    public PigContext(ExecType execType, Properties properties) {
        this.execType = execType;
        this.properties = properties;
    }

    public PigContext(ExecType execType, Configuration configuration) {
        this(execType, new Properties());
        configuration.forEach(entry -> properties.setProperty(entry.getKey(), entry.getValue()));
    }

    /** File systems are reached when first used, so there is nothing to do. */
    public void connect() throws ExecException {}

    public Properties getProperties() {
        return properties;
    }

    public Properties getConf() {
        return properties;
    }

    public ExecType getExecType() {
        return execType;
    }

    public void setExecType(ExecType execType) {
        this.execType = execType;
    }

    /** The alias that a {@code PigServer} defined last, or null if there is none. */
    public @Nullable String getLastAlias() {
        return lastAlias;
    }

    public void setLastAlias(@Nullable String alias) {
        lastAlias = alias;
    }

    /** The file system of the mode. */
    public DataStorage getDfs() {
        return execType.isLocal() ? getLfs() : new HDataStorage(properties);
    }

    public DataStorage getFs() {
        return getDfs();
    }

    /** This machine's file system. */
    public DataStorage getLfs() {
        Properties local = new Properties();
        local.putAll(properties);
        local.remove("fs.default.name");
        local.setProperty(MapRedUtil.FILE_SYSTEM_NAME, "file:///");
        return new HDataStorage(local);
    }

    public static ClassLoader getClassLoader() {
        UserCodeContext userCode = UserCodeContext.current();
        return userCode == null
                ? Objects.requireNonNullElse(
                        Thread.currentThread().getContextClassLoader(), PigContext.class.getClassLoader())
                : userCode.loader();
    }

    @SuppressWarnings("NonApiType") // The API's own signature.
    public static ArrayList<String> getPackageImportList() {
        return new ArrayList<>(
                UserCodeContext.packages(UserCodeContext.currentTask().settings()));
    }

    public static Class<?> resolveClassName(String name) throws IOException {
        ClassNotFoundException first = null;
        for (String prefix : getPackageImportList()) {
            try {
                return Class.forName(prefix + name, true, getClassLoader());
            } catch (ClassNotFoundException absent) {
                first = first == null ? absent : first;
            }
        }
        throw new ExecException("cannot find the class '" + name + "'", 1070, PigException.INPUT, first);
    }

    public static Object instantiateFuncFromSpec(FuncSpec spec) {
        String[] arguments = spec.getCtorArgs();
        try {
            return UserCodeContext.construct(
                    resolveClassName(spec.getClassName()), arguments == null ? List.of() : Arrays.asList(arguments));
        } catch (IOException | ReflectiveOperationException failure) {
            throw new IllegalArgumentException("cannot make a " + spec, failure);
        }
    }

    public static Object instantiateFuncFromSpec(String spec) {
        return instantiateFuncFromSpec(new FuncSpec(spec));
    }
}

package org.apache.pig.backend.hadoop.executionengine.mapReduceLayer;

import org.apache.hadoop.conf.Configuration;
import org.apache.pig.impl.util.UDFContext;
import org.jspecify.annotations.Nullable;

/** Where older functions look for the job's configuration. Newer ones ask {@link UDFContext}. */
public class PigGenericMapReduce {
    /** Hadoop's own configuration, without the script's settings. */
    @SuppressWarnings("NonFinalStaticField") // The API's own signature.
    public static Configuration sJobConf = new Configuration();

    /** The running task's configuration. */
    @SuppressWarnings("NonFinalStaticField") // The API's own signature.
    public static ThreadLocal<@Nullable Configuration> sJobConfInternal = new ThreadLocal<>() {
        @Override
        public @Nullable Configuration get() {
            Configuration task = UDFContext.getUDFContext().getJobConf();
            return task == null ? super.get() : task;
        }
    };
}

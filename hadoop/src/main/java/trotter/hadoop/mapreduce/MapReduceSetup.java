package trotter.hadoop.mapreduce;

import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.ApplicationClassLoader;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import trotter.engine.memory.SpillFolder;
import trotter.engine.planner.BackendCapacity;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Place;
import trotter.hadoop.file.PlainLocalFileSystem;
import trotter.hadoop.site.JavaRuntime;
import trotter.hadoop.site.SiteConfiguration;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/**
 * Decides where MapReduce runs, and builds its configuration. Our defaults yield to what the site or the script sets.
 */
final class MapReduceSetup {
    /** Hadoop's buffers take at most this much of a task's heap, beside the engine's budget. */
    private static final float BUFFER_SHARE = 0.2f;

    /** The key of Hadoop's flag {@code -archives}. Its files are uploaded unless they are on the cluster already. */
    private static final String ARCHIVES = "tmparchives";

    /** Tasks report their progress at least this often. */
    private static final long REPORT_MILLISECONDS = 3000;

    /** Hadoop's own timeout is this much longer than ours, since it includes the time that a task's JVM takes to start. */
    private static final long GRACE_MILLISECONDS = 120_000;

    private static final String JAVA_HOME = ".JAVA_HOME";

    private final Settings settings;
    private final Set<String> setKeys;
    private final JobConf configuration;
    private final BackendCapacity capacity;
    private final long taskHeap;

    MapReduceSetup(SiteConfiguration site, Settings settings) {
        this.settings = settings;
        setKeys = site.chosenKeys(settings);
        configuration = new JobConf(site.configuration(settings));
        long megabytes = settings.number(Setting.TASK_HEAP);
        if (megabytes > 0) {
            setHeap(TaskType.MAP, MRJobConfig.MAP_JAVA_OPTS, MRJobConfig.MAP_MEMORY_MB, megabytes);
            setHeap(TaskType.REDUCE, MRJobConfig.REDUCE_JAVA_OPTS, MRJobConfig.REDUCE_MEMORY_MB, megabytes);
        }
        if (isLocal()) {
            capacity = BackendCapacity.here(BackendCapacity.Tasks.LOCAL, settings);
            taskHeap = Runtime.getRuntime().maxMemory() / capacity.slots();
        } else {
            taskHeap = Math.min(heap(TaskType.MAP), heap(TaskType.REDUCE));
            capacity = BackendCapacity.cluster(taskHeap, 1, settings);
        }
    }

    boolean isLocal() {
        return configuration
                .get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
                .equals(MRConfig.LOCAL_FRAMEWORK_NAME);
    }

    BackendCapacity capacity() {
        return capacity;
    }

    /** A statement that gives tasks a larger heap, and more room beside it. */
    String moreMemory() {
        int container = Math.max(
                configuration.getMemoryRequired(TaskType.MAP), configuration.getMemoryRequired(TaskType.REDUCE));
        return "SET " + Setting.TASK_HEAP.key() + " " + 2L * container + ";";
    }

    int tasksPerJvm() {
        return isLocal() ? capacity.slots() : 1;
    }

    /** A folder for temporary files that every task can reach. */
    Place temporaryFolder(FileSystems fileSystems) {

        return isLocal()
                ? fileSystems.resolve(
                        SpillFolder.path(settings).toAbsolutePath().toString(), "/")
                : fileSystems.resolve(
                        settings.text(Setting.TEMPORARY_FOLDER),
                        org.apache.hadoop.fs.FileSystem.getDefaultUri(configuration) + "/");
    }

    /** Gives the tasks a Java of their own. The application master keeps the node's, on which its Hadoop is known to run. */
    void ship(JavaRuntime java) {
        configuration.set(ARCHIVES, java.addTo(configuration.get(ARCHIVES, "")));
        configuration.set(MRJobConfig.MAP_ENV + JAVA_HOME, java.home());
        configuration.set(MRJobConfig.REDUCE_ENV + JAVA_HOME, java.home());
        // Hadoop would join the administrator's JAVA_HOME and ours with a colon.
        String admin = MRJobConfig.MAPRED_ADMIN_USER_ENV;
        configuration.unset(admin + JAVA_HOME);
        if (configuration.getRaw(admin) != null) {
            configuration.set(admin, configuration.getRaw(admin).replaceAll("\\bJAVA_HOME=[^,]*,?", ""));
        }
        // The site's options are for its own Java, and may name a collector that a newer one lacks.
        String lenient = "-XX:+IgnoreUnrecognizedVMOptions ";
        configuration.set(MRJobConfig.MAP_JAVA_OPTS, lenient + configuration.getTaskJavaOpts(TaskType.MAP));
        configuration.set(MRJobConfig.REDUCE_JAVA_OPTS, lenient + configuration.getTaskJavaOpts(TaskType.REDUCE));
        // A small job's tasks could otherwise run inside the application master.
        configuration.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
    }

    JobConf newConfiguration(Place jobFolder) {
        JobConf job = new JobConf(configuration);
        job.unset(Setting.WORKING_FOLDER.key());
        if (!settings.text(Setting.JOB_NAME).isEmpty()) {
            job.setJobName(settings.text(Setting.JOB_NAME));
        }
        String priority = settings.values().get("job.priority");
        if (priority != null) {
            job.set(MRJobConfig.PRIORITY, priority.toUpperCase(Locale.ROOT));
        }
        // Speculative attempts may give different rows, if a function is not deterministic.
        setDefault(job, MRJobConfig.MAP_SPECULATIVE, false);
        setDefault(job, MRJobConfig.REDUCE_SPECULATIVE, false);
        job.setInt(MRJobConfig.IO_SORT_MB, (int) Math.max(
                4,
                Math.min(
                        job.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB),
                        (long) (taskHeap * BUFFER_SHARE) >> 20)));
        // Otherwise a reducer writes all that it fetched to disk before it starts.
        setDefault(job, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, BUFFER_SHARE);
        // A job with any failed task has lost rows, so it must not count as a success.
        job.setMaxMapTaskFailuresPercent(0);
        job.setMaxReduceTaskFailuresPercent(0);
        if (isLocal()) {
            setUpLocal(job, jobFolder);
        } else {
            setUpYarn(job);
        }
        long timeout = job.getLong(MRJobConfig.TASK_TIMEOUT, 0);
        job.setLong(AttemptRunner.TIMEOUT_KEY, timeout);
        job.setLong(MRJobConfig.TASK_TIMEOUT, timeout > 0 ? timeout + GRACE_MILLISECONDS : 0);
        // Hadoop's default is a hundredth of the timeout, which means never if there is none.
        long interval = timeout / 100;
        setDefault(
                job,
                MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL,
                interval > 0 ? Math.min(interval, REPORT_MILLISECONDS) : REPORT_MILLISECONDS);
        return job;
    }

    private void setUpLocal(JobConf job, Place jobFolder) {
        job.set("fs.defaultFS", "file:///");
        job.set("fs.file.impl", PlainLocalFileSystem.class.getName());
        job.setBoolean("fs.file.impl.disable.cache", true);
        job.set("hadoop.tmp.dir", jobFolder.path());
        job.set(MRConfig.LOCAL_DIR, jobFolder.path() + "/local");
        job.set("mapreduce.jobtracker.staging.root.dir", jobFolder.path() + "/staging");
        job.setInt("mapreduce.local.map.tasks.maximum", capacity.slots());
        job.setInt("mapreduce.local.reduce.tasks.maximum", capacity.slots());
        job.setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, taskHeap);
        setDefault(job, MRJobConfig.TASK_TIMEOUT, 0);
        job.setMaxMapAttempts(1);
        job.setMaxReduceAttempts(1);
    }

    private void setUpYarn(JobConf job) {
        // Hadoop's own Jackson and Avro would hide ours. ORC's vectors are in a package of Hadoop's, but not in its
        // jars.
        job.setBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, true);
        setDefault(
                job,
                MRJobConfig.MAPREDUCE_JOB_CLASSLOADER_SYSTEM_CLASSES,
                "-org.apache.hadoop.hive.," + ApplicationClassLoader.SYSTEM_CLASSES_DEFAULT);
        job.set(MRJobConfig.MAP_JAVA_OPTS, JavaRuntime.taskFlags() + " " + job.getTaskJavaOpts(TaskType.MAP));
        job.set(MRJobConfig.REDUCE_JAVA_OPTS, JavaRuntime.taskFlags() + " " + job.getTaskJavaOpts(TaskType.REDUCE));
        if (!job.getBoolean(YarnConfiguration.RM_HA_ENABLED, false)) {
            // Hadoop would wait a quarter of an hour, in silence, for a resource manager that is down.
            setDefault(job, YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 10_000);
            setDefault(job, YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 10_000);
        }
    }

    private void setDefault(JobConf job, String key, Object value) {
        if (!setKeys.contains(key)) {
            job.set(key, value.toString());
        }
    }

    /** The site's other options stay, and the last -Xmx is the one that counts. */
    private void setHeap(TaskType type, String optionsKey, String containerKey, long megabytes) {
        long container = Math.round(megabytes / (double) MRJobConfig.DEFAULT_HEAP_MEMORY_MB_RATIO);
        configuration.setLong(containerKey, Math.max(container, configuration.getMemoryRequired(type)));
        configuration.set(optionsKey, configuration.getTaskJavaOpts(type) + " -Xmx" + megabytes + "m");
    }

    private long heap(TaskType type) {
        return (long) JobConf.parseMaximumHeapSizeMB(configuration.getTaskJavaOpts(type)) << 20;
    }
}

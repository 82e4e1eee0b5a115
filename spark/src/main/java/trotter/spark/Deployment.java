package trotter.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import trotter.engine.planner.BackendCapacity;
import trotter.hadoop.site.JavaRuntime;
import trotter.hadoop.site.SiteConfiguration;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/**
 * Where Spark runs and how it is set up: our defaults, then the properties of the {@link trotter.hadoop.site.SparkSite}.
 *
 * @param tasksPerJvm zero where an executor takes every core of its machine
 */
record Deployment(Map<String, String> properties, BackendCapacity capacity, int tasksPerJvm) {
    private static final String MASTER = "spark.master";
    private static final String QUEUE = "spark.yarn.queue";
    private static final String ARCHIVES = "spark.yarn.dist.archives";
    private static final String CORES = "spark.executor.cores";
    private static final String MEMORY = "spark.executor.memory";
    private static final long USUAL_TASK_HEAP = 1 << 30;

    /** Prefixes of the settings that Spark's own Hadoop client needs. Others would restart the application for nothing. */
    private static final List<String> HADOOP_PREFIXES = List.of("yarn.", "hadoop.", "ipc.", "dfs.", "fs.default");

    static Deployment of(SiteConfiguration site, Settings settings, boolean local) {
        Map<String, String> properties = new HashMap<>();
        copyQueue(site.under(Settings.DEFAULTS), properties);
        properties.putAll(site.spark().properties(settings));
        if (!settings.values().containsKey(QUEUE)) {
            copyQueue(settings, properties);
        }
        settings.values().forEach((key, value) -> {
            if (!local && HADOOP_PREFIXES.stream().anyMatch(key::startsWith)) {
                properties.put("spark.hadoop." + key, value);
            }
        });
        // The driver is this JVM, whatever the site prefers.
        properties.put("spark.submit.deployMode", "client");

        boolean hasYarn = "yarn".equals(site.under(settings).values().get("mapreduce.framework.name"));
        String master = local
                ? "local"
                : properties.getOrDefault(MASTER, hasYarn ? "yarn" : "local").replaceFirst("^yarn-client$", "yarn");
        properties.put(MASTER, master);
        // Blocks are held in the engine's own memory budget, so Spark needs little memory.
        properties.putIfAbsent("spark.memory.fraction", "0.25");
        try {
            return master.matches("local(\\[.*])?") ? here(properties, settings) : onCluster(properties, settings);
        } catch (NumberFormatException invalid) {
            throw Diagnostic.error("a Spark setting is not a number: " + invalid.getMessage(), null)
                    .withLabel("look at " + MEMORY + " and " + CORES)
                    .exception();
        }
    }

    boolean isLocal() {
        return capacity.tasks() == BackendCapacity.Tasks.LOCAL;
    }

    boolean isOnYarn() {
        return "yarn".equals(properties.get(MASTER));
    }

    int maxAttempts() {
        return isLocal() ? 1 : configuration().getInt("spark.task.maxFailures", 4);
    }

    SparkConf configuration() {
        SparkConf configuration = new SparkConf(false);
        properties.forEach(configuration::set);
        return configuration;
    }

    /** The application master gets the runtime too, because Spark 4 itself needs Java 17. */
    Deployment with(JavaRuntime java) {
        Map<String, String> all = new HashMap<>(properties);
        all.put(ARCHIVES, java.addTo(properties.getOrDefault(ARCHIVES, "")));
        all.put("spark.executorEnv.JAVA_HOME", java.home());
        all.put("spark.yarn.appMasterEnv.JAVA_HOME", java.home());
        return new Deployment(Map.copyOf(all), capacity, tasksPerJvm);
    }

    private static Deployment here(Map<String, String> properties, Settings settings) {
        BackendCapacity capacity = BackendCapacity.here(BackendCapacity.Tasks.LOCAL, settings);
        properties.put(MASTER, "local[" + capacity.slots() + "]");
        properties.putIfAbsent("spark.driver.host", "127.0.0.1");
        properties.putIfAbsent("spark.ui.enabled", "false");
        // With no network to cross, compression only costs time.
        properties.putIfAbsent("spark.shuffle.compress", "false");
        properties.putIfAbsent("spark.broadcast.compress", "false");
        properties.putIfAbsent("spark.shuffle.checksum.enabled", "false");
        if (!settings.text(Setting.SPILL_FOLDER).isEmpty()) {
            properties.putIfAbsent("spark.local.dir", settings.text(Setting.SPILL_FOLDER));
        }
        return new Deployment(withAppName(properties, settings), capacity, capacity.slots());
    }

    private static Deployment onCluster(Map<String, String> properties, Settings settings) {
        // Spark's own Parquet, ORC and Avro would hide ours.
        properties.putIfAbsent("spark.executor.userClassPathFirst", "true");
        properties.merge(
                "spark.executor.extraJavaOptions", JavaRuntime.taskFlags(), (users, ours) -> ours + " " + users);
        if ("yarn".equals(properties.get(MASTER)) && !properties.containsKey("spark.executor.instances")) {
            // Spark would take two executors, whatever the job.
            properties.putIfAbsent("spark.dynamicAllocation.enabled", "true");
        }
        // A standalone worker would otherwise run a task for each of its cores in one gigabyte.
        if (!properties.containsKey(MEMORY) || "yarn".equals(properties.get(MASTER))) {
            properties.putIfAbsent(CORES, "1");
        }
        SparkConf read = new SparkConf(false);
        properties.forEach(read::set);
        int tasks = read.getInt(CORES, 0) / Math.max(1, read.getInt("spark.task.cpus", 1));
        BackendCapacity capacity = tasks == 0
                ? BackendCapacity.cluster(USUAL_TASK_HEAP, 1, settings)
                : BackendCapacity.cluster(read.getSizeAsMb(MEMORY, "1g") << 20, tasks, settings);
        return new Deployment(withAppName(properties, settings), capacity, tasks);
    }

    private static void copyQueue(Settings settings, Map<String, String> properties) {
        for (String key : List.of("mapred.job.queue.name", "mapreduce.job.queuename")) {
            if (settings.values().containsKey(key)) {
                properties.put(QUEUE, settings.values().get(key));
            }
        }
    }

    private static Map<String, String> withAppName(Map<String, String> properties, Settings settings) {
        properties.putIfAbsent(
                "spark.app.name",
                settings.text(Setting.JOB_NAME).isEmpty() ? "PigLatin" : settings.text(Setting.JOB_NAME));
        return Map.copyOf(properties);
    }
}

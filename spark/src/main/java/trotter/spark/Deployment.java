package trotter.spark;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.SparkConf;
import trotter.engine.planner.BackendCapacity;
import trotter.hadoop.site.BackendContext;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * Where Spark runs and how it is set up: our defaults, then {@code spark-defaults.conf}, then {@code SPARK_MASTER}, then
 * the settings.
 *
 * @param tasksPerJvm zero where an executor takes every core of its machine
 */
record Deployment(Map<String, String> properties, BackendCapacity capacity, int tasksPerJvm) {
    private static final String MASTER = "spark.master";
    private static final String CORES = "spark.executor.cores";
    private static final String MEMORY = "spark.executor.memory";
    private static final long USUAL_TASK_HEAP = 1 << 30;

    static Deployment of(BackendContext client, Settings settings, boolean local) {
        Settings site = client.site().under(Settings.DEFAULTS);
        Map<String, String> set = new HashMap<>();
        takeQueue(site, set);
        set.putAll(local ? Map.of() : installed(client.environment()));
        takeQueue(settings, set);
        settings.values().forEach((key, value) -> {
            if (key.startsWith("spark.")) {
                set.put(key, value);
            }
        });

        boolean hasYarn = "yarn".equals(site.values().get("mapreduce.framework.name"));
        String master = local
                ? "local"
                : set.getOrDefault(MASTER, hasYarn ? "yarn" : "local").replaceFirst("^yarn-client$", "yarn");
        set.put(MASTER, master);
        // Blocks wait in the engine's budget, and Spark only passes them on.
        set.putIfAbsent("spark.memory.fraction", "0.25");
        try {
            return master.matches("local(\\[.*])?") ? here(set, settings) : onCluster(set, settings);
        } catch (NumberFormatException mistake) {
            throw Diagnostic.error("a Spark setting is not a number: " + mistake.getMessage(), null)
                    .withLabel("look at " + MEMORY + " and " + CORES)
                    .exception();
        }
    }

    boolean isLocal() {
        return capacity.tasks() == BackendCapacity.Tasks.LOCAL;
    }

    int mostAttempts() {
        return isLocal() ? 1 : configuration().getInt("spark.task.maxFailures", 4);
    }

    SparkConf configuration() {
        SparkConf configuration = new SparkConf(false);
        properties.forEach(configuration::set);
        return configuration;
    }

    private static Deployment here(Map<String, String> set, Settings settings) {
        BackendCapacity capacity = BackendCapacity.here(BackendCapacity.Tasks.LOCAL, settings);
        set.put(MASTER, "local[" + capacity.slots() + "]");
        set.putIfAbsent("spark.driver.host", "127.0.0.1");
        set.putIfAbsent("spark.ui.enabled", "false");
        // With no network to cross, compression only costs time.
        set.putIfAbsent("spark.shuffle.compress", "false");
        set.putIfAbsent("spark.broadcast.compress", "false");
        set.putIfAbsent("spark.shuffle.checksum.enabled", "false");
        if (!settings.text(Setting.SPILL_FOLDER).isEmpty()) {
            set.putIfAbsent("spark.local.dir", settings.text(Setting.SPILL_FOLDER));
        }
        return new Deployment(named(set, settings), capacity, capacity.slots());
    }

    private static Deployment onCluster(Map<String, String> set, Settings settings) {
        // Spark's own Parquet, ORC and Avro would hide ours.
        set.putIfAbsent("spark.executor.userClassPathFirst", "true");
        set.merge("spark.executor.extraJavaOptions", "-Dfile.encoding=UTF-8", (own, ours) -> ours + " " + own);
        if ("yarn".equals(set.get(MASTER)) && !set.containsKey("spark.executor.instances")) {
            // Spark would take two executors, whatever the job.
            set.putIfAbsent("spark.dynamicAllocation.enabled", "true");
        }
        // A standalone worker would otherwise run a task for each of its cores in one gigabyte.
        if (!set.containsKey(MEMORY) || "yarn".equals(set.get(MASTER))) {
            set.putIfAbsent(CORES, "1");
        }
        SparkConf read = new SparkConf(false);
        set.forEach(read::set);
        int tasks = read.getInt(CORES, 0) / Math.max(1, read.getInt("spark.task.cpus", 1));
        BackendCapacity capacity = tasks == 0
                ? BackendCapacity.cluster(USUAL_TASK_HEAP, 1, settings)
                : BackendCapacity.cluster(read.getSizeAsMb(MEMORY, "1g") << 20, tasks, settings);
        return new Deployment(named(set, settings), capacity, tasks);
    }

    private static void takeQueue(Settings settings, Map<String, String> set) {
        for (String key : List.of("mapred.job.queue.name", "mapreduce.job.queuename")) {
            if (settings.values().containsKey(key)) {
                set.put("spark.yarn.queue", settings.values().get(key));
            }
        }
    }

    private static Map<String, String> named(Map<String, String> set, Settings settings) {
        set.putIfAbsent(
                "spark.app.name",
                settings.text(Setting.JOB_NAME).isEmpty() ? "PigLatin" : settings.text(Setting.JOB_NAME));
        return Map.copyOf(set);
    }

    private static Map<String, String> installed(Map<String, String> environment) {
        String home = environment.getOrDefault("SPARK_HOME", "");
        String folder = environment.getOrDefault("SPARK_CONF_DIR", home.isEmpty() ? "" : home + "/conf");
        Path file = Path.of(folder, "spark-defaults.conf");
        Map<String, String> set = new HashMap<>();
        if (!folder.isEmpty() && Files.exists(file)) {
            Properties defaults = new Properties();
            try (Reader text = Files.newBufferedReader(file)) {
                defaults.load(text);
            } catch (IOException failure) {
                throw new ScriptException(
                        List.of(Diagnostic.error("cannot read " + file + ": " + failure, null)), failure);
            }
            defaults.stringPropertyNames()
                    .forEach(key -> set.put(key, defaults.getProperty(key).strip()));
        }
        if (!environment.getOrDefault("SPARK_MASTER", "").isEmpty()) {
            set.put(MASTER, environment.get("SPARK_MASTER"));
        }
        return set;
    }
}

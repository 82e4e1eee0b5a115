package trotter.hadoop.site;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import trotter.engine.remote.TaskEnvironment;

/** The jars of this JVM's class path that a cluster's nodes lack. */
public final class TaskLibraries {
    private static final String SPARK_CORE = "spark-core";

    private TaskLibraries() {}

    public static List<Path> forMapReduce(TaskEnvironment.Spec environment) {
        return needed(withoutHadoop(classPath()), environment);
    }

    public static List<Path> forSpark(TaskEnvironment.Spec environment) {
        return needed(withoutSpark(withoutHadoop(classPath())), environment);
    }

    static List<Path> withoutHadoop(List<Path> jars) {
        return jars.stream()
                .filter(jar -> !name(jar).startsWith("hadoop-client-"))
                .toList();
    }

    /**
     * Leaves out Spark's own folder, unless it is ours too. Elsewhere, it leaves out Scala's runtime, and the modules
     * whose names end as Spark's core does, with its Scala and its version.
     */
    static List<Path> withoutSpark(List<Path> jars) {
        Path core = jars.stream()
                .filter(jar -> name(jar).startsWith(SPARK_CORE + "_"))
                .findFirst()
                .orElse(null);
        if (core == null) {
            return jars;
        }
        String ending = name(core).substring(SPARK_CORE.length());
        Predicate<Path> besideCore = jar -> Objects.equals(jar.getParent(), core.getParent());
        boolean ownFolder =
                jars.stream().filter(besideCore).noneMatch(jar -> name(jar).startsWith("trotter-"));
        return jars.stream()
                .filter(jar -> !(ownFolder && besideCore.test(jar)))
                .filter(jar -> !(name(jar).startsWith("spark-") && name(jar).endsWith(ending)))
                .filter(jar -> !name(jar).matches("scala-(library|reflect|compiler)(-\\d.*)?\\.jar"))
                .toList();
    }

    private static List<Path> classPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .filter(Files::isRegularFile)
                .toList();
    }

    private static List<Path> needed(List<Path> jars, TaskEnvironment.Spec environment) {
        return jars.stream().filter(jar -> environment.needsLibrary(name(jar))).toList();
    }

    private static String name(Path jar) {
        return String.valueOf(jar.getFileName());
    }
}

package trotter.hadoop.site;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import trotter.engine.remote.TaskEnvironment;

/** The jars of this JVM's class path that a cluster's nodes lack. */
public final class TaskLibraries {
    private TaskLibraries() {}

    public static List<Path> forTasks(TaskEnvironment.Spec environment) {
        return forTasks(Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toAbsolutePath())
                        .filter(Files::isRegularFile)
                        .toList())
                .stream()
                .filter(jar -> environment.needsLibrary(name(jar)))
                .toList();
    }

    /** Leaves out the jars that every node has: Hadoop's, Spark's, and all those in Spark's own folder. */
    static List<Path> forTasks(List<Path> classPath) {
        Set<Path> sparkFolders = folders(classPath, "spark-core_");
        sparkFolders.removeAll(folders(classPath, "trotter-engine"));
        return classPath.stream()
                .filter(jar -> !sparkFolders.contains(jar.getParent()))
                .filter(jar -> Stream.of("hadoop-client-", "spark-", "scala-").noneMatch(name(jar)::startsWith))
                .toList();
    }

    private static Set<Path> folders(List<Path> jars, String prefix) {
        return jars.stream()
                .filter(jar -> name(jar).startsWith(prefix))
                .map(Path::getParent)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static String name(Path jar) {
        return String.valueOf(jar.getFileName());
    }
}

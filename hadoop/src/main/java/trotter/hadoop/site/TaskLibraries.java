package trotter.hadoop.site;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.StringUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import trotter.engine.remote.TaskEnvironment;

/** The jars of this JVM's class path that a cluster's nodes lack. */
public final class TaskLibraries {
    private static final String SPARK_CORE = "spark-core";

    /** {@code $NAME}, or {@code {{NAME}}} as YARN also writes it. */
    private static final Pattern VARIABLE = Pattern.compile("(?:\\$|\\{\\{)(\\w+)(?:}})?");

    private TaskLibraries() {}

    public static List<Path> forMapReduce(TaskEnvironment.Spec environment, Configuration site) {
        return needed(withoutNodes(withoutHadoop(classPath()), site, System.getenv()), environment);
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
     * If this JVM runs in a YARN container, as Oozie's launcher does, leaves out the folders of jars that every container
     * has on its class path. In a task, their libraries would be mixed with our own versions.
     */
    static List<Path> withoutNodes(List<Path> jars, Configuration site, Map<String, String> variables) {
        if (!variables.containsKey("CONTAINER_ID")) {
            return jars;
        }
        Set<Path> folders = Stream.of(
                        site.getTrimmedStrings(
                                YarnConfiguration.YARN_APPLICATION_CLASSPATH,
                                YarnConfiguration.DEFAULT_YARN_APPLICATION_CLASSPATH),
                        site.getTrimmedStrings(
                                MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH,
                                StringUtils.getTrimmedStrings(MRJobConfig.DEFAULT_MAPREDUCE_APPLICATION_CLASSPATH)))
                .flatMap(Arrays::stream)
                .flatMap(entries -> Arrays.stream(entries.split(":")))
                .map(entry -> VARIABLE.matcher(entry)
                        .replaceAll(found -> Matcher.quoteReplacement(variables.getOrDefault(found.group(1), "?"))))
                .filter(entry -> entry.endsWith("/*"))
                .map(entry -> Path.of(entry).resolveSibling("").normalize())
                .collect(Collectors.toCollection(HashSet::new));
        jars.stream()
                .filter(jar -> name(jar).startsWith("trotter-"))
                .forEach(jar -> folders.remove(jar.normalize().getParent()));
        return jars.stream()
                .filter(jar -> !folders.contains(jar.normalize().getParent()))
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

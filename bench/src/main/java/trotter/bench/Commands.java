package trotter.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The command lines of the engines. Maven resolves a peer's jars when it is first needed. */
final class Commands {
    private static final List<String> OPENED_PACKAGES = List.of(
            "java.io",
            "java.lang",
            "java.lang.invoke",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "sun.nio.ch",
            "sun.util.calendar");

    private final Path root;
    private final Path ownJar;
    private final String mode;
    private final Map<Engine, String> classPaths = new EnumMap<>(Engine.class);

    /** @param mode what Trotter is given as {@code -x} */
    Commands(Path root, Path ownJar, String mode) {
        this.root = root;
        this.ownJar = ownJar;
        this.mode = mode;
    }

    List<String> of(Engine engine, Suite suite, Workload workload, Path data, Path out)
            throws IOException, InterruptedException {
        List<String> parameters = joined(
                List.of(
                        "DATA=" + data,
                        "OUT=" + out,
                        "UDFS=" + ownJar,
                        "SCRIPTS=" + workload.script().getParent()),
                suite.parameters());
        List<String> script = new ArrayList<>();
        parameters.forEach(parameter -> script.addAll(List.of("-p", parameter)));
        script.add(workload.script().toString());
        List<String> trotter = trotter(script);
        return switch (engine) {
            case TROTTER -> trotter;
            case ONE_CORE -> joined(List.of("taskset", "--cpu-list", "0"), trotter);
            case TWO_CORES -> joined(List.of("taskset", "--cpu-list", "0,1"), trotter);
            case DUCKDB, SPARK -> sql(engine, suite.sql(workload, engine), data, out);
            // Left alone, it would use one core and would not aggregate in memory.
            case APACHE_PIG ->
                joined(
                        java(
                                engine,
                                "org.apache.pig.Main",
                                "-Dmapreduce.local.map.tasks.maximum="
                                        + Runtime.getRuntime().availableProcessors(),
                                "-Dpig.exec.mapPartAgg=true",
                                "-x",
                                "local"),
                        script);
        };
    }

    List<String> trotter(List<String> arguments) {
        return joined(List.of(root.resolve("bin/pig").toString(), "-x", mode), arguments);
    }

    List<String> sql(Engine engine, String sql, Path data, Path out) throws IOException, InterruptedException {
        return java(
                engine,
                "trotter.bench.guest." + (engine == Engine.DUCKDB ? "DuckDb" : "SparkSql"),
                sql,
                data.toString(),
                out.toString());
    }

    private List<String> java(Engine peer, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Dfile.encoding=UTF-8"));
        OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(List.of("-cp", ownJar + ":" + classPath(peer)));
        return joined(command, List.of(arguments));
    }

    private String classPath(Engine peer) throws IOException, InterruptedException {
        String known = classPaths.get(peer);
        if (known == null) {
            Path list = root.resolve("bench/target/" + peer.word() + ".classpath");
            try (Scratch scratch = Scratch.in(root.resolve("bench/target"))) {
                scratch.run(List.of(
                        "mvn",
                        "--batch-mode",
                        "--quiet",
                        "--file",
                        root.resolve("bench/peers/" + peer.word() + "/pom.xml").toString(),
                        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                        "-Dmdep.outputFile=" + list));
            }
            known = Files.readString(list).strip();
            classPaths.put(peer, known);
        }
        return known;
    }

    private static List<String> joined(List<String> first, List<String> second) {
        List<String> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}

package trotter.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One task, as a Pig script.
 *
 * @param remarks the script's comments: {@code -- ordered} if the order of rows counts, and {@code -- not on ENGINE}
 */
record Workload(String name, Path script, List<String> remarks) {
    /** It reads four rows, so it is shown but left out of the means. */
    static final String START_UP = "start-up";

    static List<Workload> in(Path folder) throws IOException {
        List<Workload> workloads = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path script : files.filter(file -> file.toString().endsWith(".pig"))
                    .sorted()
                    .toList()) {
                workloads.add(new Workload(
                        script.getFileName().toString().replace(".pig", ""),
                        script,
                        Files.readAllLines(script).stream()
                                .filter(line -> line.startsWith("--"))
                                .toList()));
            }
        }
        return workloads;
    }

    boolean isOrdered() {
        return remarks.contains("-- ordered");
    }

    boolean runsOn(Engine engine) {
        return !remarks.contains("-- not on " + engine.word());
    }

    /** The file of the script's name with another extension. */
    Path beside(String extension) {
        return script.resolveSibling(name + "." + extension);
    }
}

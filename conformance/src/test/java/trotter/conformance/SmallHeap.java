package trotter.conformance;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs scripts in a folder, each in a JVM with the given megabytes of heap. */
record SmallHeap(Path folder, int megabytes) {
    void write(String name, int count, IntFunction<String> line) throws IOException {
        try (BufferedWriter out = Files.newBufferedWriter(folder.resolve(name))) {
            for (int i = 0; i < count; i++) {
                out.append(line.apply(i)).append('\n');
            }
        }
    }

    Run attempt(String script) throws IOException {
        Files.writeString(folder.resolve("script.pig"), script);
        return Run.asProcess(
                folder, List.of("-Xmx" + megabytes + "m", "-XX:TieredStopAtLevel=1"), List.of("script.pig"));
    }

    /** What a script prints. It must succeed. */
    String run(String script) throws IOException {
        return attempt(script).succeeded().out();
    }

    String stored(String location) throws IOException {
        return new String(new Workspace(folder).output(location).orElseThrow().content(), StandardCharsets.UTF_8);
    }

    static String joined(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }
}

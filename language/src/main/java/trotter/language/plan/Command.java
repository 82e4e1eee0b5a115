package trotter.language.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.FunctionSpec;

/**
 * What STREAM runs, with the clauses of its DEFINE.
 *
 * @param line for the shell
 * @param sideOutputs the files after the first in OUTPUT, which are kept but not read
 * @param cache each {@code path} or {@code path#name}
 * @param errorLimit how many tasks keep their standard error in {@code errorFolder}
 */
public record Command(
        String line,
        Channel input,
        Channel output,
        List<String> sideOutputs,
        List<String> ship,
        List<String> cache,
        @Nullable String errorFolder,
        int errorLimit)
        implements Serializable {
    /**
     * How rows go in or come out.
     *
     * @param file null for standard input or output
     */
    public record Channel(@Nullable String file, FunctionSpec format) implements Serializable {}

    /** The files that INPUT and OUTPUT name. */
    public List<String> files() {
        List<String> files = new ArrayList<>(sideOutputs);
        for (Channel channel : List.of(input, output)) {
            if (channel.file() != null) {
                files.add(channel.file());
            }
        }
        return files;
    }

    /** Whether a file lies outside the folder that each task has to itself, so that two tasks would share it. */
    public boolean sharesFiles() {
        return files().stream().anyMatch(file -> file.contains("/"));
    }
}

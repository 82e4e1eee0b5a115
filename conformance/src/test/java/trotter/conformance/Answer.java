package trotter.conformance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import trotter.conformance.generator.RandomScript;

/**
 * What a random script printed and stored, in a form that is equal for results that count as the same.
 *
 * @param failure the messages of a run that failed, or else empty
 * @param warned the places in the script that its warnings name
 */
record Answer(List<String> lines, String failure, Set<String> warned) {
    /** Runs a script in a folder. */
    interface Runner {
        Run run(Path folder) throws IOException;
    }

    /** Apache Pig names some results after a class and a counter, where we give no name. */
    private static final Pattern COUNTED_NAME =
            Pattern.compile("org\\.apache\\.pig\\.builtin\\.[\\w.:]*?_\\d+(: |::)|null::");

    /** Whether text is found to be ordered wrongly depends on which rows meet, so that warning is left out. */
    private static final Pattern WARNING = Pattern.compile("(?m)^warning: (?!.*ordered as text).*\\n *--> (\\S+)");

    static Answer of(RandomScript script, List<String> flags) {
        List<String> arguments = new ArrayList<>(flags);
        // Random values overflow and get cut. The answers must then be Apache Pig's.
        arguments.add("-Dpig.checks.numbers=warn");
        arguments.add("script.pig");
        try (Workspace workspace = Workspace.create()) {
            return of(script, workspace, folder -> Run.in(folder, arguments.toArray(String[]::new)));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static Answer of(RandomScript script, Workspace workspace, Runner runner) throws IOException {
        Files.writeString(workspace.folder().resolve("script.pig"), script.text());
        for (Map.Entry<String, List<String>> file : script.files().entrySet()) {
            Files.write(workspace.folder().resolve(file.getKey()), file.getValue());
        }
        Run run = runner.run(workspace.folder());
        if (run.exitCode() != 0) {
            return new Answer(List.of(), "exit code " + run.exitCode() + "\n" + run.err(), Set.of());
        }
        List<String> lines = new ArrayList<>(
                COUNTED_NAME.matcher(run.out()).replaceAll("").lines().toList());
        for (String alias : script.outputs()) {
            byte[] content =
                    workspace.output(alias).map(Section::content).orElse("no output".getBytes(StandardCharsets.UTF_8));
            (script.isSorted(alias) ? Order.ROWS : Order.ANY)
                    .canonical(content)
                    .forEach(line -> lines.add(alias + "> " + line));
        }
        return new Answer(
                lines,
                "",
                WARNING.matcher(run.err())
                        .results()
                        .map(warning -> warning.group(1))
                        .collect(Collectors.toSet()));
    }

    boolean failed() {
        return !failure.isEmpty();
    }

    boolean agreesWith(Answer other) {
        return !failed() && !other.failed() && lines.equals(other.lines);
    }

    /** Whether a run that may skip work gave the same result, and warned of nothing that this one did not. */
    boolean allows(Answer optimised) {
        return agreesWith(optimised) && warned.containsAll(optimised.warned);
    }

    /** The failure, or else a few lines that the other answer lacks. */
    String beside(Answer other) {
        if (failed()) {
            return failure;
        }
        List<String> own = new ArrayList<>(lines);
        other.lines.forEach(own::remove);
        boolean reordered = own.isEmpty() && lines.size() == other.lines.size();
        return (reordered ? lines : own)
                .stream().limit(reordered ? 12 : 4).map(line -> line + "\n").collect(Collectors.joining());
    }
}

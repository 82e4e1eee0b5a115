package trotter.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.ParseException;

/** Times the workloads on several engines, checks that they agree, and prints the table. See docs/performance.md. */
public final class Benchmark {
    private final Request request;
    private final Suite suite;
    private final Path folder;
    private final Path data;
    private final Commands commands;

    private Benchmark(Path root, Path ownJar, Request request) {
        this.request = request;
        this.suite = request.suite();
        this.folder = root.resolve("bench");
        this.data = folder.resolve("target").resolve(suite.data());
        this.commands = new Commands(root, ownJar, request.mode());
    }

    /** The arguments are the checkout, this module's jar, and then the user's own. */
    public static void main(String[] arguments) throws InterruptedException {
        try {
            Optional<Request> request = Request.parse(Arrays.copyOfRange(arguments, 2, arguments.length));
            System.exit(
                    request.isEmpty()
                                    || new Benchmark(Path.of(arguments[0]), Path.of(arguments[1]), request.get()).run()
                            ? 0
                            : 1);
        } catch (ParseException | IllegalArgumentException | IOException failure) {
            System.err.println("error: " + failure.getMessage());
            System.exit(2);
        }
    }

    /** Returns whether every engine ran every workload and gave the same rows. */
    private boolean run() throws IOException, InterruptedException {
        List<Workload> chosen = Workload.in(folder.resolve(suite.scripts())).stream()
                .filter(workload -> request.workloads().matcher(workload.name()).find())
                .toList();
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException("no workload matches '" + request.workloads() + "'");
        }
        generate();
        try (Scratch scratch = Scratch.in(folder.resolve("target"))) {
            // This builds Trotter, which should not be timed.
            scratch.run(commands.trotter(List.of("-e", "quit")));
        }

        Markdown markdown = new Markdown(request.engines());
        System.out.println(markdown.header());
        List<Result> results = new ArrayList<>();
        for (Workload workload : chosen) {
            try {
                Result result = measure(workload);
                results.add(result);
                System.out.println(markdown.row(result));
            } catch (IOException failure) {
                System.out.println("| " + workload.name() + " | FAILED |");
                System.err.println(failure.getMessage());
            }
        }
        System.out.println();
        markdown.ratios(results).forEach(System.out::println);
        System.out.println("- " + Runtime.getRuntime().availableProcessors() + " " + System.getProperty("os.arch")
                + " cores, Java " + Runtime.version().feature() + ", -x " + request.mode() + ", scale "
                + suite.scale() + ", median of " + request.runs() + ".");
        if (request.chart() != null) {
            Files.writeString(request.chart(), Chart.of(results, request.engines()));
        }
        return results.size() == chosen.size();
    }

    private void generate() throws IOException, InterruptedException {
        if (Files.exists(data)) {
            return;
        }
        System.err.println("Writing " + data);
        try (Scratch scratch = Scratch.in(folder.resolve("target"))) {
            Path draft = Files.createDirectory(scratch.folder().resolve("data"));
            suite.write(draft, scratch, commands);
            Files.move(draft, data);
        }
    }

    /** The engines take turns, so that a machine that drifts slows them all alike. */
    private Result measure(Workload workload) throws IOException, InterruptedException {
        Map<Engine, List<Result.Cost>> costs = new EnumMap<>(Engine.class);
        List<Map.Entry<Engine, Digest>> answers = new ArrayList<>();
        for (int run = 0; run < request.runs(); run++) {
            for (Engine engine : request.engines().stream()
                    .filter(suite::runsOn)
                    .filter(workload::runsOn)
                    .toList()) {
                try (Scratch scratch = Scratch.in(folder.resolve("target"))) {
                    Path out = scratch.folder().resolve("out");
                    Scratch.Usage usage = scratch.run(commands.of(engine, suite, workload, data, out));
                    double seconds = engine == Engine.DUCKDB ? Double.parseDouble(usage.printed()) : usage.seconds();
                    costs.computeIfAbsent(engine, first -> new ArrayList<>())
                            .add(new Result.Cost(seconds, usage.megabytes()));
                    answers.add(Map.entry(engine, answer(workload, scratch, out)));
                } catch (IOException failure) {
                    throw new IOException(
                            workload.name() + " failed on " + engine.title + ": " + failure.getMessage(), failure);
                }
            }
        }
        if (answers.stream()
                .anyMatch(answer -> !answer.getValue().agreesWith(answers.get(0).getValue()))) {
            throw new IOException(workload.name() + " has different answers: " + answers);
        }
        Map<Engine, Result.Cost> medians = new EnumMap<>(Engine.class);
        costs.forEach((engine, each) -> medians.put(engine, Result.Cost.median(each)));
        return new Result(
                workload.name(),
                answers.isEmpty() ? 0 : answers.get(0).getValue().rows(),
                medians);
    }

    /** An output that is not text has a {@code .check.sql}, with which DuckDB reads it back as text. */
    private Digest answer(Workload workload, Scratch scratch, Path out) throws IOException, InterruptedException {
        Path check = workload.beside("check.sql");
        if (!Files.exists(check)) {
            return Digest.of(out, workload.isOrdered());
        }
        Path text = scratch.folder().resolve("text");
        scratch.run(commands.sql(Engine.DUCKDB, Files.readString(check), scratch.folder(), text));
        return Digest.of(text, workload.isOrdered());
    }
}

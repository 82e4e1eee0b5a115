package trotter.bench;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.HelpFormatter;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/** What the command line asks for. */
record Request(
        Suite suite,
        List<Engine> engines,
        Pattern workloads,
        int runs,
        String mode,
        @Nullable Path chart) {
    private static final String SUITES = "general, tpch-text, tpch-parquet";

    /** Empty if it asks for help, which has then been printed. */
    static Optional<Request> parse(String[] arguments) throws ParseException {
        Options options = new Options()
                .addOption("s", "suite", true, "one of " + SUITES + " (general)")
                .addOption("e", "engines", true, "some of " + Engine.words() + " (trotter,duckdb)")
                .addOption("k", true, "only the workloads in whose name this regular expression is found")
                .addOption("n", true, "runs of each engine; the median counts (1)")
                .addOption("x", true, "Trotter's execution mode (local)")
                .addOption(
                        null,
                        "scale",
                        true,
                        "the size of the data: tens of millions of page views, or TPC-H's scale factor (1; 5 for tpch-parquet)")
                .addOption(null, "seed", true, "the seed of the general suite's data (1)")
                .addOption(null, "chart", true, "an SVG file to write")
                .addOption("h", "help", false, "print this");
        CommandLine line = new DefaultParser().parse(options, arguments);
        if (line.hasOption("help")) {
            new HelpFormatter().printHelp(120, "bench/run", "", options, "", true);
            return Optional.empty();
        }
        Request request = new Request(
                suite(line),
                Arrays.stream(line.getOptionValue("engines", "trotter,duckdb").split(","))
                        .map(Engine::named)
                        .distinct()
                        .toList(),
                Pattern.compile(line.getOptionValue("k", "")),
                Integer.parseInt(line.getOptionValue("n", "1")),
                line.getOptionValue("x", "local"),
                line.hasOption("chart") ? Path.of(line.getOptionValue("chart")) : null);
        if (!line.getArgList().isEmpty()) {
            throw new ParseException("unexpected argument '" + line.getArgList().get(0) + "'");
        }
        if (request.runs < 1 || request.suite.scale() <= 0) {
            throw new ParseException("-n and --scale must be above zero");
        }
        return Optional.of(request);
    }

    private static Suite suite(CommandLine line) throws ParseException {
        String name = line.getOptionValue("suite", "general");
        double scale = Double.parseDouble(line.getOptionValue("scale", name.equals("tpch-parquet") ? "5" : "1"));
        return switch (name) {
            case "general" -> new GeneralSuite(scale, Long.parseLong(line.getOptionValue("seed", "1")));
            case "tpch-text" -> new TpchSuite(false, scale);
            case "tpch-parquet" -> new TpchSuite(true, scale);
            default -> throw new ParseException("no suite named '" + name + "'; choose from " + SUITES);
        };
    }
}

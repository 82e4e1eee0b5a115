package trotter.cli;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.source.TerminalText;
import trotter.lint.BulkCheck;
import trotter.lint.Finding;
import trotter.lint.ScriptReport;
import trotter.lint.ScriptReport.Status;
import trotter.session.outcome.ExitCode;
import trotter.session.register.JarFolders;
import trotter.session.state.Host;

/** {@code pig -check} of several scripts or a folder, or with {@code -json} or {@code -jars}. The report is the result, so it goes to standard output. */
final class CheckCommand {
    private static final String INDENT = " ".repeat(4);
    private static final int MOST_IN_LINE = 120;

    private CheckCommand() {}

    static ExitCode run(CommandArguments arguments, Host host, Console console) {
        if (arguments.has(Flag.REPORT)) {
            throw CommandArguments.usageError("-report describes the run of one script; leave it out to check several");
        }
        Settings settings = SettingsLoader.read(host, arguments, console);
        List<String> parameterFiles = arguments.values(Flag.PARAMETER_FILE);
        for (String path : Stream.of(arguments.scripts(), parameterFiles, arguments.values(Flag.JARS))
                .flatMap(List::stream)
                .toList()) {
            if (!Files.exists(host.folder().resolve(path))) {
                Diagnostic absent = Diagnostic.error("there is no file or folder '" + path + "'", null);
                console.failed(
                        (path.contains("=") ? absent.withNote("each parameter needs its own -p") : absent).exception());
                return ExitCode.UNAVAILABLE;
            }
        }
        JarFolders jars = JarFolders.under(
                arguments.values(Flag.JARS).stream().map(host.folder()::resolve).toList());
        List<ScriptReport> reports = new BulkCheck(
                        host, settings, arguments.values(Flag.PARAMETER), parameterFiles, jars)
                .check(arguments.scripts().stream()
                        .map(path -> host.folder().resolve(path).normalize())
                        .toList());
        if (reports.isEmpty()) {
            console.failed(
                    CommandArguments.usageError("there is no .pig file in " + String.join(", ", arguments.scripts())));
            return ExitCode.NOTHING_TO_CHECK;
        }
        new PrintStream(host.out(), true, StandardCharsets.UTF_8)
                .print(arguments.has(Flag.JSON) ? CheckJson.of(reports) : text(reports));
        return reports.stream().anyMatch(ScriptReport::willFail) ? ExitCode.INVALID : ExitCode.SUCCESS;
    }

    /** The gravest scripts come last, next to the totals, where a terminal leaves them in view. */
    private static String text(List<ScriptReport> reports) {
        StringBuilder text = new StringBuilder();
        reports.stream()
                .sorted(Comparator.comparing(ScriptReport::status).reversed())
                .forEach(report -> append(report, text));
        text.append("\nChecked ").append(reports.size()).append(reports.size() == 1 ? " file:\n" : " files:\n");
        reports.stream()
                .collect(Collectors.groupingBy(ScriptReport::status, TreeMap::new, Collectors.counting()))
                .forEach((status, count) ->
                        text.append("%6d %-12s %s\n".formatted(count, word(status), meaning(status))));
        return text.toString();
    }

    private static void append(ScriptReport report, StringBuilder text) {
        String needs = report.parameters().isEmpty() ? "" : "  (needs " + String.join(", ", report.parameters()) + ")";
        text.append("%-12s %s%s\n".formatted(word(report.status()), TerminalText.visible(report.name()), needs));
        report.findings().stream()
                .sorted(Comparator.comparing(Finding::kind))
                .forEach(finding -> lines(finding)
                        .forEach(line -> text.append(INDENT)
                                .append(TerminalText.visible(line))
                                .append('\n')));
    }

    private static List<String> lines(Finding finding) {
        Diagnostic diagnostic = finding.diagnostic();
        Span span = diagnostic.span();
        List<String> details = new ArrayList<>();
        if (span != null) {
            String line = span.source()
                    .text()
                    .substring(span.source().lineStart(span.start()))
                    .lines()
                    .findFirst()
                    .orElse("")
                    .strip();
            details.add("| " + (line.length() > MOST_IN_LINE ? line.substring(0, MOST_IN_LINE) + "..." : line));
        }
        if (span != null && span.call() != null) {
            details.add("in the macro call at " + span.outermost());
        }
        details.addAll(diagnostic.details());
        List<String> lines = new ArrayList<>();
        lines.add((span == null ? "" : span + ": ") + word(finding.kind()) + ": " + diagnostic.message());
        details.forEach(detail -> lines.add(INDENT + detail));
        return lines;
    }

    // One method that took any enum would have every run load these two, as the JVM verifies this class.
    static String word(Status status) {
        return status.name().toLowerCase(Locale.ROOT);
    }

    static String word(Finding.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static String meaning(Status status) {
        return switch (status) {
            case MISTAKES -> "will not run as written";
            case UNSUPPORTED -> "will not run, for want of a feature";
            case DIFFERS -> "may give other results than in Apache Pig";
            case PARTIAL -> "no mistake in what could be checked here";
            case READY -> "will run";
            case LIBRARY -> "macros, or part of another script";
        };
    }
}

package trotter.lint;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.session.Session;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.analysis.ScriptAnalysis;
import trotter.session.outcome.Observer;
import trotter.session.register.JarFolders;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;

/**
 * Checks many scripts, each in a session of its own. It runs no command and no Python, and looks only at this machine.
 *
 * @param parameters each {@code name=value}, for every script
 */
public record BulkCheck(
        Host host, Settings settings, List<String> parameters, List<String> parameterFiles, JarFolders jars) {
    /**
     * @param needed the parameters whose defaults gave way to placeholders
     * @param reads the files that it imports or runs
     * @param emptyDefaults the parameters whose empty defaults were used, each with the place of its name
     */
    private record Checked(
            Path file,
            List<String> needed,
            ScriptReport report,
            Set<Path> reads,
            Map<String, Span> emptyDefaults,
            EmptyDefaults.Trial trial) {}

    /** Reports on the scripts, and on those in the folders. */
    public List<ScriptReport> check(List<Path> paths) {
        List<Checked> all = ScriptSearch.in(paths).stream()
                .map(file -> withNeededValues(file, check(file, List.of())))
                .toList();
        Set<Path> read = new HashSet<>();
        all.forEach(script -> read.addAll(script.reads()));
        Set<Path> parts = new HashSet<>();
        all.stream().filter(script -> !read.contains(script.file())).forEach(script -> parts.addAll(script.reads()));
        // A part may use its caller's aliases and parameters, so what is wrong with it shows in the caller's report.
        return all.stream()
                .map(script -> parts.contains(script.file())
                                && !script.report().library()
                                && script.report().status() != ScriptReport.Status.READY
                        ? new ScriptReport(script.report().name(), List.of(), List.of(), true)
                        : script.report())
                .toList();
    }

    /**
     * Tells of each parameter that a script needs although it has an {@linkplain EmptyDefaults empty default}. These are errors if
     * values would mend an error, and otherwise warnings.
     */
    List<Diagnostic> neededValues(Path file) {
        Checked plain = check(file, List.of());
        Checked given = withNeededValues(file, plain);
        boolean mends = !errors(given).containsAll(errors(plain));
        return given.needed().stream()
                .map(name -> EmptyDefaults.warning(
                        name, Objects.requireNonNull(plain.emptyDefaults().get(name))))
                .map(need -> mends ? need.withSeverity(Diagnostic.Severity.ERROR) : need)
                .toList();
    }

    private static List<String> errors(Checked script) {
        return script.report().findings().stream()
                .map(Finding::diagnostic)
                .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                .map(error -> String.valueOf(error.span()))
                .toList();
    }

    /** The check with a placeholder for each needed value. No set of values is analysed twice. */
    private Checked withNeededValues(Path file, Checked plain) {
        Map<List<String>, Checked> tried = new HashMap<>(Map.of(List.of(), plain));
        Function<List<String>, Checked> once =
                names -> tried.computeIfAbsent(List.copyOf(names), fresh -> check(file, fresh));
        return once.apply(new EmptyDefaults(once.andThen(Checked::trial))
                .needed(List.copyOf(plain.emptyDefaults().keySet())));
    }

    private Checked check(Path file, List<String> needed) {
        List<String> values = Stream.concat(parameters.stream(), EmptyDefaults.assignments(needed))
                .toList();
        String name = (file.startsWith(host.folder()) ? host.folder().relativize(file) : file).toString();
        List<Diagnostic> errors = new ArrayList<>();
        Observer observer = error -> errors.addAll(error.diagnostics());
        try (Session session = new Session(host, settings.with(Setting.MODE.key(), "local"), observer)) {
            session.newDriver().registrations().fallBackOn(jars);
            ScriptAnalysis analysis = session.analyse(
                    ScriptRequest.ofFile(file.toString(), values, parameterFiles), AnalysisPolicy.OFFLINE);
            // The analysis has its own errors. From here on, only an internal error of the linter can come.
            errors.clear();
            List<Finding> findings = new ArrayList<>();
            session.perform(() -> {
                findings.addAll(Linter.findings(analysis));
                session.context().alsoLookIn(String.valueOf(file.getParent()));
                findings.addAll(MissingParts.in(analysis, session));
            });
            errors.forEach(error -> findings.add(Finding.of(error)));
            Set<Path> reads = analysis.filesRead().stream()
                    .map(path -> real(Path.of(path)))
                    .filter(path -> !path.equals(real(file)))
                    .collect(Collectors.toSet());
            boolean library =
                    Linter.onlyDefines(analysis) && !analysis.uncalledMacros().isEmpty();
            List<String> missing = Stream.concat(needed.stream(), analysis.missingParameters().stream())
                    .toList();
            return new Checked(
                    real(file),
                    needed,
                    new ScriptReport(name, findings, missing, library),
                    reads,
                    analysis.emptyDefaults(),
                    EmptyDefaults.Trial.of(analysis, findings));
        }
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException absent) {
            return file;
        }
    }
}

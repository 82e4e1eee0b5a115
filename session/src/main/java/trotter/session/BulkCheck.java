package trotter.session;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import trotter.formats.file.FileSystems;
import trotter.language.parameter.Parameters;
import trotter.language.parameter.Placeholders;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.session.check.Allowances;
import trotter.session.check.Finding;
import trotter.session.check.ScriptReport;
import trotter.session.check.ScriptSearch;
import trotter.session.outcome.Observer;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;
import trotter.session.state.SessionContext;

/**
 * Checks many scripts, each in a session of its own. It runs no command and no Python, and looks only at this machine.
 *
 * @param parameters each {@code name=value}, for every script
 */
public record BulkCheck(Host host, Settings settings, List<String> parameters, List<String> parameterFiles) {
    /** @param reads the files that it imports or runs */
    private record Checked(Path file, ScriptReport report, Set<Path> reads) {}

    /** Reports on the scripts, and on those in the folders. */
    public List<ScriptReport> check(List<Path> paths) {
        List<Checked> all = ScriptSearch.in(paths).stream().map(this::check).toList();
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

    private Checked check(Path file) {
        Hearing hearing = new Hearing();
        try (Session session = new Session(host, settings.with(Setting.MODE.key(), "local"), hearing)) {
            Services services = session.services();
            SessionContext context = services.context();
            context.fileSystems().restrict(FileSystems.Access.READ_LOCAL);
            context.alsoLookIn(String.valueOf(file.getParent()));
            String name = (file.startsWith(host.folder()) ? host.folder().relativize(file) : file).toString();
            Allowances allowances = new Allowances(context);
            Namespace namespace =
                    new Namespace(services, new Parameters(services.parameters(), allowances.standIns()), allowances);
            RunStatus verdict = new RunStatus(true);
            List<ScriptReport> report = new ArrayList<>();
            session.perform(verdict, () -> {
                Source source = read(file, name, services);
                new ScriptRunner(services, namespace, verdict)
                        .runAfterBoot(ScriptRequest.ofText(source, parameters, parameterFiles), false);
                report.add(allowances.report(name, hearing.findings, namespace.reader.uncalledMacros(source)));
            });
            Set<Path> reads = services.scripts().filesRead().stream()
                    .map(path -> real(Path.of(path)))
                    .collect(Collectors.toSet());
            return new Checked(
                    real(file),
                    report.isEmpty() ? new ScriptReport(name, hearing.findings, List.of(), false) : report.get(0),
                    reads);
        }
    }

    private static Source read(Path file, String name, Services services) {
        try (InputStream in = Files.newInputStream(file)) {
            return services.scripts().decode(name, in);
        } catch (IOException failure) {
            throw services.context().place(file.toString()).cannot("read", failure);
        }
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException absent) {
            return file;
        }
    }

    private static final class Hearing implements Observer {
        final List<Finding> findings = new ArrayList<>();

        @Override
        public void failed(ScriptException failure) {
            failure.diagnostics().forEach(error -> findings.add(Finding.ofError(error)));
        }

        /** Warnings about a stand-in or a missing jar would be of the check's own making. */
        @Override
        public void warned(Diagnostic warning) {
            if (warning.cause() != Diagnostic.Cause.ABSENT_FILE && !Placeholders.occurIn(warning.message())) {
                findings.add(new Finding(Finding.Kind.WARNING, warning));
            }
        }
    }
}

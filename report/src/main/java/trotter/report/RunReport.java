package trotter.report;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import trotter.formats.file.FileSystems;
import trotter.formats.file.InputFiles;
import trotter.language.catalog.Location;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.report.model.RunSummary;
import trotter.session.outcome.ExitCode;
import trotter.session.outcome.InternalErrors;
import trotter.session.outcome.Observer;

/** Listens to a run, and writes the files that {@code -report} names when it ends. */
public final class RunReport {
    /** Plans are walked by recursion, and may be as long as the script. */
    private static final long STACK_BYTES = 64L << 20;

    private final List<ReportFile> files;
    private final String script;
    private final Observer console;
    private final RunLog log;
    private volatile Supplier<Settings> settings = () -> Settings.DEFAULTS;
    private boolean written;

    /**
     * @param script the script's file, or what stands for it
     * @throws ScriptException if a file cannot be written
     */
    public RunReport(List<String> names, Path folder, String script, Observer console) {
        this.files = names.stream().map(name -> ReportFile.open(name, folder)).toList();
        this.script = script;
        this.console = console;
        this.log = new RunLog(console);
        if (!script.contains(":/")) {
            files.forEach(file -> file.checkIsNot(folder.resolve(script)));
        }
    }

    /** The observer to give the session. It forwards every event to the console. */
    public Observer observer() {
        return log;
    }

    /** Sets where to get the settings when the report is written, since SET may change them during the run. */
    public void configured(Supplier<Settings> current) {
        settings = current;
    }

    /** Writes the files, unless another thread has. If that fails, a successful exit code becomes a failure. */
    public synchronized ExitCode finish(ExitCode code) {
        if (written) {
            return code;
        }
        written = true;
        Executor deep = work -> new Thread(null, work, "report", STACK_BYTES).start();
        boolean whole = false;
        try {
            whole = CompletableFuture.supplyAsync(() -> write(code), deep).join();
        } catch (CompletionException thrown) {
            console.failed(InternalErrors.explain(Objects.requireNonNull(thrown.getCause())));
        }
        return whole || code != ExitCode.SUCCESS ? code : ExitCode.UNAVAILABLE;
    }

    private boolean write(ExitCode code) {
        RunSummary run = log.summary(script, settings.get(), code);
        List<Path> inputs = log.inputs().stream()
                .flatMap(input -> localFiles(input).stream())
                .toList();
        boolean whole = true;
        for (ReportFile file : files) {
            try {
                inputs.forEach(file::checkIsNot);
                file.write(run);
            } catch (ScriptException failure) {
                console.failed(failure);
                whole = false;
            }
        }
        return whole;
    }

    /** The local files that a LOAD reads, by name, glob or folder. The report must not overwrite one of them. */
    private static List<Path> localFiles(Location input) {
        try {
            return new InputFiles(input, new FileSystems(List.of()))
                    .existing().stream()
                            .map(file -> Path.of(file.place().path()))
                            .toList();
        } catch (ScriptException notLocal) {
            return List.of();
        }
    }
}

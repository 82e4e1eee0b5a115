package trotter.cli;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Progress;
import trotter.language.source.Diagnostic;
import trotter.language.source.DiagnosticRenderer;
import trotter.language.source.ScriptException;
import trotter.session.outcome.JobReport;
import trotter.session.outcome.Observer;
import trotter.session.state.Host;

/** Writes errors, warnings, progress and the final summary to standard error. */
final class Console implements Observer {
    /** How much is printed, from most to least. */
    enum Level {
        INFO,
        WARN,
        ERROR;

        /** The level that is nearest to one of Log4j's. */
        static Level named(String name) {
            return switch (name.toUpperCase(Locale.ROOT)) {
                case "ALL", "TRACE", "DEBUG", "INFO" -> INFO;
                case "WARN" -> WARN;
                case "ERROR", "FATAL", "OFF" -> ERROR;
                default ->
                    throw CommandArguments.usageError(
                            "-debug needs DEBUG, INFO, WARN or ERROR, but was given '" + name + "'");
            };
        }
    }

    private final PrintStream err;
    private final Level level;
    private final boolean verbose;
    private volatile Progress latestJob = new Progress();
    private final @Nullable Path log;

    private Terminals terminals;
    private volatile @Nullable ProgressDisplay display;
    private SummaryLines summary = new SummaryLines();
    private long started = System.nanoTime();

    Console(OutputStream err, Terminals terminals, Level level, boolean verbose, @Nullable Path log) {
        this.terminals = terminals;
        this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
        this.level = level;
        this.verbose = verbose;
        this.log =
                log != null && Files.isDirectory(log) ? log.resolve("pig_" + System.currentTimeMillis() + ".log") : log;
    }

    @Override
    public void failed(ScriptException failure) {
        summary.failed();
        StringWriter trace = new StringWriter();
        if (verbose || log != null) {
            Objects.requireNonNullElse(failure.getCause(), failure).printStackTrace(new PrintWriter(trace));
        }
        print(render(failure.diagnostics(), isColoured()) + (verbose ? trace : ""));
        if (log != null) {
            try {
                Files.writeString(
                        log,
                        render(failure.diagnostics(), false) + trace,
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            } catch (IOException unwritable) {
                warned(Diagnostic.warning("cannot write the log file '" + log + "'", null));
            }
        }
    }

    @Override
    public void warned(Diagnostic warning) {
        summary.warned();
        if (level != Level.ERROR) {
            print(render(List.of(warning), isColoured()));
        }
    }

    @Override
    public void noted(String note) {
        if (level == Level.INFO) {
            print("note: " + note + "\n");
        }
    }

    @Override
    public void jobStarted(Progress progress) {
        latestJob = progress;
        display = level == Level.INFO ? ProgressDisplay.start(progress, err, terminals) : null;
    }

    Progress latestJob() {
        return latestJob;
    }

    @Override
    public int width() {
        return terminals.out() ? terminals.columns() : 0;
    }

    void resize(int columns) {
        terminals = terminals.withColumns(columns);
    }

    /** Wraps the host so that writing output first removes the progress bar, which is on the same terminal. */
    Host sharingTerminal(Host host) {
        return !terminals.err()
                ? host
                : new Host(
                        host.folder(),
                        host.environment(),
                        host.properties(),
                        host.in(),
                        clearing(host.out(), true),
                        clearing(host.err(), false));
    }

    private OutputStream clearing(OutputStream stream, boolean permanently) {
        return new FilterOutputStream(stream) {
            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                clearProgress(permanently);
                out.write(bytes, from, length);
            }
        };
    }

    private void clearProgress(boolean permanently) {
        ProgressDisplay shown = display;
        if (shown != null && permanently) {
            shown.end();
        } else if (shown != null) {
            shown.erase();
        }
    }

    @Override
    public void jobEnded(JobReport report) {
        clearProgress(true);
        summary.jobEnded(report);
        for (Diagnostic warning : report.countedWarnings()) {
            warned(warning);
        }
    }

    void startClock() {
        started = System.nanoTime();
    }

    void print(String text) {
        clearProgress(false);
        err.print(text);
    }

    /** Sums up the jobs since the last call, if they read or wrote anything. */
    void summarise() {
        if (level == Level.INFO) {
            err.print(summary.text(System.nanoTime() - started));
        }
        summary = new SummaryLines();
    }

    private boolean isColoured() {
        return terminals.err() && terminals.colour();
    }

    private static String render(List<Diagnostic> diagnostics, boolean colour) {
        StringBuilder text = new StringBuilder();
        for (Diagnostic diagnostic : diagnostics) {
            text.append(new DiagnosticRenderer(colour).render(diagnostic)).append('\n');
        }
        return text.toString();
    }
}

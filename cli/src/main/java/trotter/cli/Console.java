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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Progress;
import trotter.engine.task.Warnings;
import trotter.language.source.Diagnostic;
import trotter.language.source.DiagnosticRenderer;
import trotter.language.source.ScriptException;
import trotter.session.report.JobReport;
import trotter.session.report.Observer;
import trotter.session.state.Host;

/** Writes errors, warnings and the closing lines to standard error. */
final class Console implements Observer {
    /** How much is said, most first. */
    enum Level {
        INFO,
        WARN,
        ERROR
    }

    private final PrintStream err;
    private final Level level;
    private final boolean verbose;
    private final @Nullable Path log;
    private final List<JobReport> jobs = new ArrayList<>();
    private Screen screen;
    private volatile @Nullable ProgressDisplay display;
    private int warnings;
    private boolean failed;
    private long started = System.nanoTime();

    Console(OutputStream err, Screen screen, Level level, boolean verbose, @Nullable Path log) {
        this.screen = screen;
        this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
        this.level = level;
        this.verbose = verbose;
        this.log =
                log != null && Files.isDirectory(log) ? log.resolve("pig_" + System.currentTimeMillis() + ".log") : log;
    }

    @Override
    public void failed(ScriptException failure) {
        failed = true;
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
        warnings++;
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
        display = level == Level.INFO ? ProgressDisplay.start(progress, err, screen) : null;
    }

    @Override
    public int width() {
        return screen.out() ? screen.columns() : 0;
    }

    void resize(int columns) {
        screen = screen.withColumns(columns);
    }

    /** A host whose output never lands on the line of a progress bar. A job's first result ends its bar. */
    Host sharingScreen(Host host) {
        return !screen.err()
                ? host
                : new Host(
                        host.folder(),
                        host.environment(),
                        host.properties(),
                        host.in(),
                        clearing(host.out(), true),
                        clearing(host.err(), false));
    }

    private OutputStream clearing(OutputStream stream, boolean forGood) {
        return new FilterOutputStream(stream) {
            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                clearProgress(forGood);
                out.write(bytes, from, length);
            }
        };
    }

    private void clearProgress(boolean forGood) {
        ProgressDisplay shown = display;
        if (shown != null && forGood) {
            shown.end();
        } else if (shown != null) {
            shown.erase();
        }
    }

    @Override
    public void jobEnded(JobReport report) {
        clearProgress(true);
        jobs.add(report);
        for (Warnings.Warning warning : report.warnings()) {
            warned(
                    warning.count() > 1
                            ? warning.first().withNote("this happened " + count(warning.count(), "time"))
                            : warning.first());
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
        StringBuilder text = new StringBuilder();
        long spilled = 0;
        for (JobReport job : jobs) {
            for (JobReport.RowCount input : job.read()) {
                text.append("read   " + count(input.rows(), "row") + " from '" + input.location() + "'\n");
            }
            for (JobReport.RowCount output : job.stored()) {
                text.append("stored " + count(output.rows(), "row") + " in '" + output.location() + "'\n");
            }
            for (String location : job.failed()) {
                text.append("stored nothing in '" + location + "', because its STORE failed\n");
            }
            spilled += job.spilledBytes();
        }
        if (!text.isEmpty() && level == Level.INFO) {
            long hundredths = Math.round((System.nanoTime() - started) / 1e7);
            text.append(failed ? "failed after " : "done in ")
                    .append(hundredths / 100)
                    .append('.')
                    .append(hundredths / 10 % 10)
                    .append(hundredths % 10)
                    .append(" s");
            text.append(warnings > 0 ? ", with " + count(warnings, "warning") : "");
            text.append(spilled >> 20 > 0 ? "; " + grouped(spilled >> 20) + " MB spilled to disk" : "");
            err.print(text.append('\n'));
        }
        jobs.clear();
        warnings = 0;
        failed = false;
    }

    private boolean isColoured() {
        return screen.err() && screen.colour();
    }

    private static String render(List<Diagnostic> diagnostics, boolean colour) {
        StringBuilder text = new StringBuilder();
        for (Diagnostic diagnostic : diagnostics) {
            text.append(new DiagnosticRenderer(colour).render(diagnostic)).append('\n');
        }
        return text.toString();
    }

    private static String count(long number, String noun) {
        return grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** Java's number formats load locale data, which would slow every run. */
    private static String grouped(long number) {
        return number < 1000
                ? Long.toString(number)
                : grouped(number / 1000) + ","
                        + Long.toString(1000 + number % 1000).substring(1);
    }
}

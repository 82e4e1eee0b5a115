package trotter.cli;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import trotter.embed.StatsCollector;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.lsp.PigLanguageServer;
import trotter.report.RunReport;
import trotter.session.Session;
import trotter.session.outcome.ExitCode;
import trotter.session.outcome.Observer;
import trotter.session.register.JarFolders;
import trotter.session.state.ExecutionMode;
import trotter.session.state.Host;

/** The {@code pig} command, which can run many times in one JVM. */
public final class PigCommand {
    private static final long STOP_SECONDS = 10;

    private final Host host;
    private final Terminals terminals;
    private final @Nullable StatsCollector stats;
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile @Nullable Session session;
    private volatile @Nullable RunReport report;
    private volatile @Nullable Console sessionConsole;

    /** @param stats is also told of the jobs and errors, for {@code PigRunner} */
    public PigCommand(Host host, @Nullable StatsCollector stats) {
        this(host, Terminals.NONE, stats);
    }

    PigCommand(Host host, Terminals terminals, @Nullable StatsCollector stats) {
        this.stats = stats;
        this.terminals = terminals;
        this.host = host;
    }

    /** Gives the exit code. */
    public int run(List<String> words) {
        report = null;
        try {
            CommandArguments arguments = CommandArguments.parse(words);
            if (arguments.has(Flag.DIFF) && !arguments.has(Flag.HELP)) {
                return diff(arguments);
            }
            return arguments.has(Flag.LSP) && Help.askedFor(arguments) == null
                    ? serveEditor(arguments)
                    : reported(run(arguments)).number();
        } catch (ScriptException badFlag) {
            Console console = new Console(host.err(), terminals, Console.Level.INFO, false, null);
            observer(stats, console).failed(badFlag);
            console.print(Help.USAGE + "pig -help lists the flags.\n");
            boolean diff = words.contains("-diff") || words.contains("--diff");
            return diff ? DiffCommand.TROUBLE : reported(ExitCode.BAD_FLAG).number();
        } finally {
            finished.countDown();
        }
    }

    /** The statement at which the heap ran out, if a job knows it. */
    @Nullable
    Span exhaustedAt() {
        Console console = sessionConsole;
        return console == null ? null : console.latestJob().exhaustedAt();
    }

    /** Makes the run end soon, without waiting for it. */
    void cancel() {
        Session running = session;
        if (running != null) {
            running.cancel();
        }
    }

    /** Cancels the run from another thread, and waits until its unfinished output is gone. */
    void stop() {
        Session running = session;
        try {
            if (running != null && running.cancel()) {
                finished.await(STOP_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        reported(ExitCode.CANCELLED);
    }

    private ExitCode reported(ExitCode code) {
        RunReport requested = report;
        return requested == null ? code : requested.finish(code);
    }

    private ExitCode run(CommandArguments arguments) {
        boolean bulkCheck = arguments.asksForBulkCheck(host.folder());
        Path control = bulkCheck ? null : ControlScriptCommand.of(arguments, host.folder());
        arguments.checkOneScript(bulkCheck || control != null);
        String help = Help.askedFor(arguments);
        if (help != null) {
            new PrintStream(host.out(), true, StandardCharsets.UTF_8).print(help);
            return ExitCode.SUCCESS;
        }
        Console console = console(arguments);
        if (bulkCheck) {
            return CheckCommand.run(arguments, host, console);
        }
        RunReport requested = arguments.has(Flag.REPORT)
                ? new RunReport(arguments.values(Flag.REPORT), host.folder(), arguments.scriptName(), console)
                : null;
        report = requested;
        Settings settings = SettingsLoader.read(host, arguments, console);
        if (requested != null) {
            requested.configured(() -> settings);
        }
        noteMode(settings, console);
        return runSession(arguments, control, settings, console);
    }

    private int diff(CommandArguments arguments) {
        DiffCommand command = new DiffCommand(arguments);
        Console console = console(arguments);
        try (Session opened = new Session(host, SettingsLoader.read(host, arguments, console), console)) {
            session = opened;
            return command.run(opened);
        }
    }

    private int serveEditor(CommandArguments arguments) {
        if (arguments.script().isPresent() || arguments.statements().isPresent()) {
            throw CommandArguments.usageError("-lsp takes no script; the editor sends its texts");
        }
        return PigLanguageServer.serve(
                host,
                SettingsLoader.read(host, arguments, console(arguments)),
                arguments.values(Flag.PARAMETER),
                arguments.values(Flag.PARAMETER_FILE),
                JarFolders.under(arguments.values(Flag.JARS).stream()
                        .map(host.folder()::resolve)
                        .toList()));
    }

    private Console console(CommandArguments arguments) {
        Console.Level level = Console.Level.named(arguments.value(Flag.LOG_LEVEL, "INFO"));
        Path log = arguments.has(Flag.LOG_FILE) ? host.folder().resolve(arguments.value(Flag.LOG_FILE, "")) : null;
        return new Console(host.err(), terminals, level, arguments.has(Flag.VERBOSE), log);
    }

    /** @param control the script's file, if it is a control script */
    private ExitCode runSession(
            CommandArguments arguments, @Nullable Path control, Settings settings, Console console) {
        StatsCollector collector = stats == null && control != null ? new StatsCollector(null) : stats;
        try (Session opened = new Session(console.sharingTerminal(host), settings, observer(collector, console))) {
            session = opened;
            sessionConsole = console;
            RunReport requested = report;
            if (requested != null) {
                requested.configured(opened.context()::settings);
            }
            if (collector != null) {
                collector.watch(opened.newDriver());
            }
            ExitCode code = control != null && collector != null
                    ? ControlScriptCommand.run(control, opened, collector, arguments, console)
                    : new ScriptCommand(opened, host, terminals, console).run(arguments);
            console.summarise();
            return code;
        }
    }

    private Observer observer(@Nullable StatsCollector collector, Console console) {
        RunReport requested = report;
        Observer shown = requested == null ? console : requested.observer();
        return collector == null ? shown : collector.before(shown);
    }

    /** Rejects an unknown mode, and says which mode a Tez name runs as. */
    private static void noteMode(Settings settings, Console console) {
        String named = settings.text(Setting.MODE).toLowerCase(Locale.ROOT);
        ExecutionMode mode = ExecutionMode.of(settings);
        if (named.startsWith("tez")) {
            console.print("note: -x " + named + " runs as -x " + mode.name().toLowerCase(Locale.ROOT) + "\n");
        }
    }
}

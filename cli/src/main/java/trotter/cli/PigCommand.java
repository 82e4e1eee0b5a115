package trotter.cli;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import trotter.cli.grunt.Grunt;
import trotter.embed.Recorder;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.session.Session;
import trotter.session.report.ExitCode;
import trotter.session.report.Observer;
import trotter.session.runreport.RunReport;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;
import trotter.session.state.Mode;

/** The {@code pig} command, which can run many times in one JVM. */
public final class PigCommand {
    private static final long STOP_SECONDS = 10;

    private final Host host;
    private final Screen screen;
    private final @Nullable Recorder recorder;
    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile @Nullable Session session;
    private volatile @Nullable RunReport report;

    public PigCommand(Host host) {
        this(host, Screen.NONE);
    }

    /** A command whose jobs and failures a program wants to hear of. */
    public PigCommand(Host host, Recorder recorder) {
        this(host, Screen.NONE, recorder);
    }

    PigCommand(Host host, Screen screen) {
        this(host, screen, null);
    }

    private PigCommand(Host host, Screen screen, @Nullable Recorder recorder) {
        this.recorder = recorder;
        this.screen = screen;
        this.host = host;
    }

    /** Gives the exit code. */
    public int run(List<String> words) {
        report = null;
        try {
            return reported(run(Arguments.parse(words))).number();
        } catch (ScriptException badFlag) {
            Console console = new Console(host.err(), screen, Console.Level.INFO, false, null);
            observer(recorder, console).failed(badFlag);
            console.print(Help.USAGE + "pig -help lists the flags.\n");
            return reported(ExitCode.BAD_FLAG).number();
        } finally {
            finished.countDown();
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
        RunReport wanted = report;
        return wanted == null ? code : wanted.finish(code);
    }

    private ExitCode run(Arguments arguments) {
        boolean survey = SurveyCommand.isAskedFor(arguments, host.folder());
        Path control = survey ? null : ControlFile.of(arguments, host.folder());
        arguments.checkOneScript(survey || control != null);
        if (arguments.has(Flag.CLASS_PATH)) {
            new PrintStream(host.out(), true, StandardCharsets.UTF_8).println(System.getProperty("java.class.path"));
            return ExitCode.SUCCESS;
        }
        if (arguments.has(Flag.HELP) || arguments.has(Flag.VERSION)) {
            String text = !arguments.has(Flag.HELP)
                    ? Help.version()
                    : arguments.script().orElse("").equals("properties") ? Help.settings() : Help.flags();
            new PrintStream(host.out(), true, StandardCharsets.UTF_8).print(text);
            return ExitCode.SUCCESS;
        }
        Console.Level level = level(arguments.value(Flag.LOG_LEVEL, "INFO"));
        Path log = arguments.has(Flag.LOG_FILE) ? host.folder().resolve(arguments.value(Flag.LOG_FILE, "")) : null;
        Console console = new Console(host.err(), screen, level, arguments.has(Flag.VERBOSE), log);
        if (survey && arguments.has(Flag.REPORT)) {
            throw Arguments.mistake("-report describes the run of one script; leave it out to check several");
        }
        RunReport wanted = arguments.has(Flag.REPORT)
                ? new RunReport(
                        arguments.values(Flag.REPORT),
                        host.folder(),
                        arguments.script().orElse(arguments.statements().isPresent() ? "-e" : "stdin"),
                        console)
                : null;
        report = wanted;
        Settings settings = new Configuration(host).read(arguments, console);
        if (survey) {
            return SurveyCommand.run(arguments, host, settings, console);
        }
        if (wanted != null) {
            wanted.configured(settings);
        }
        noteMode(settings, console);
        Recorder hearing = recorder == null && control != null ? new Recorder(null) : recorder;
        try (Session opened = new Session(console.sharingScreen(host), settings, observer(hearing, console))) {
            session = opened;
            if (hearing != null) {
                hearing.watch(opened.newDriver());
            }
            ExitCode code = control != null && hearing != null
                    ? ControlFile.run(control, opened, hearing, arguments, console)
                    : run(opened, arguments, console);
            console.summarise();
            return code;
        }
    }

    private Observer observer(@Nullable Recorder hearing, Console console) {
        RunReport wanted = report;
        Observer shown = wanted == null ? console : wanted.observer();
        return hearing == null ? shown : hearing.before(shown);
    }

    private ExitCode run(Session session, Arguments arguments, Console console) {
        List<String> parameters = arguments.values(Flag.PARAMETER);
        List<String> parameterFiles = arguments.values(Flag.PARAMETER_FILE);
        if (arguments.script().isPresent()) {
            ScriptRequest script = ScriptRequest.ofFile(arguments.script().get(), parameters, parameterFiles);
            script = arguments.has(Flag.LOG_LEVEL) ? script.leavingSubstituted() : script;
            if (arguments.has(Flag.DRY_RUN)) {
                return session.expand(script);
            }
            return arguments.has(Flag.CHECK) ? check(session, script, console) : session.run(script);
        }
        if (arguments.has(Flag.CHECK) || arguments.has(Flag.DRY_RUN)) {
            console.failed(Arguments.mistake("-check and -dryrun need a script file, as in: pig -check report.pig"));
            return ExitCode.NOTHING_TO_CHECK;
        }
        if (arguments.statements().isPresent()) {
            return session.run(ScriptRequest.ofText(
                    new Source("-e", arguments.statements().get() + "\n"), parameters, parameterFiles));
        }
        ExitCode code = session.start(parameters, parameterFiles);
        if (screen.isInteractive()) {
            return converse(session, console);
        }
        return code == ExitCode.SUCCESS ? PipedInput.run(host.in(), session, console) : code;
    }

    private ExitCode converse(Session session, Console console) {
        new Grunt(session, host.home(), screen.colour(), (input, columns) -> {
                    console.resize(columns);
                    console.startClock();
                    session.runInteractively(input);
                    console.summarise();
                })
                .run(Help.version() + "Tab completes, 'help' explains, and Ctrl-D leaves.");
        return ExitCode.SUCCESS;
    }

    private static ExitCode check(Session session, ScriptRequest script, Console console) {
        ExitCode code = session.check(script);
        if (code == ExitCode.SUCCESS) {
            console.print(script.file() + " syntax OK\n");
        }
        return code;
    }

    /** Fails if there is no such mode. */
    private static void noteMode(Settings settings, Console console) {
        String named = settings.text(Setting.MODE).toLowerCase(Locale.ROOT);
        Mode mode = Mode.of(settings);
        if (named.startsWith("tez")) {
            console.print("note: -x " + named + " runs as -x " + mode.name().toLowerCase(Locale.ROOT) + "\n");
        }
    }

    private static Console.Level level(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "ALL", "TRACE", "DEBUG", "INFO" -> Console.Level.INFO;
            case "WARN" -> Console.Level.WARN;
            case "ERROR", "FATAL", "OFF" -> Console.Level.ERROR;
            default -> throw Arguments.mistake("-debug needs DEBUG, INFO, WARN or ERROR, but was given '" + name + "'");
        };
    }
}

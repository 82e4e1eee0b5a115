package trotter.session;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import trotter.engine.job.Backend;
import trotter.formats.file.FileSystems;
import trotter.language.parameter.Parameters;
import trotter.language.parser.Syntax;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.syntax.Statement;
import trotter.session.check.DifferenceFinder;
import trotter.session.cluster.Backends;
import trotter.session.command.Vocabulary;
import trotter.session.outcome.ExitCode;
import trotter.session.outcome.InternalErrors;
import trotter.session.outcome.Observer;
import trotter.session.register.Registrations;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;
import trotter.session.state.SessionContext;

/**
 * Runs scripts, or input a piece at a time, and keeps the aliases, macros and settings between them. It throws nothing:
 * problems go to its observer. One thread at a time may run things, and any may cancel.
 */
public final class Session implements AutoCloseable {
    /** Passes recurse along a chain of relations, which may be as long as the script. Unused stack costs nothing. */
    private static final long STACK_BYTES =
            Math.min(512L << 20, Math.max(64L << 20, Runtime.getRuntime().maxMemory()));

    private final Services services;
    private final Namespace namespace;
    private volatile boolean busy;
    private boolean quit;

    public Session(Host host, Settings settings, Observer observer) {
        this(host, settings, observer, Backends::open);
    }

    Session(
            Host host,
            Settings settings,
            Observer observer,
            BiFunction<SessionContext, Registrations, Backend> backends) {
        SessionContext context = new SessionContext(host, settings, observer);
        services = Services.of(context, backends);
        namespace = new Namespace(services, new Parameters(services.parameters()));
    }

    /** Runs {@code ~/.pigbootup} and then the script, whose STOREs wait in batches. */
    public ExitCode run(ScriptRequest script) {
        return run(script, true);
    }

    private ExitCode run(ScriptRequest script, boolean ownParameters) {
        RunStatus verdict = new RunStatus(false);
        return perform(
                verdict, () -> new ScriptRunner(services, namespace, verdict).runAfterBoot(script, ownParameters));
    }

    /** Finds a script's mistakes, warns of its differences from Apache Pig, and runs nothing but the backticks of its parameters. */
    public ExitCode check(ScriptRequest script) {
        SessionContext context = services.context();
        DifferenceFinder differences = new DifferenceFinder(context);
        Namespace checked = new Namespace(services, namespace.reader.parameters(), differences);
        RunStatus verdict = new RunStatus(true);
        context.fileSystems().restrict(FileSystems.Access.READ);
        try {
            return perform(verdict, () -> {
                new ScriptRunner(services, checked, verdict).runAfterBoot(script, true);
                differences.findings().forEach(finding -> context.observer().warned(finding.diagnostic()));
            });
        } finally {
            context.fileSystems().restrict(FileSystems.Access.FULL);
        }
    }

    Services services() {
        return services;
    }

    /** Writes the script's file as {@code FILE.substituted}, and as {@code FILE.expanded} if it has macros. */
    public ExitCode expand(ScriptRequest script) {
        RunStatus verdict = new RunStatus(true);
        return perform(verdict, () -> new ScriptRunner(services, namespace, verdict).expand(script));
    }

    /** Prepares for interactive input: runs {@code ~/.pigbootup} and takes the parameters of the command line. */
    public ExitCode start(List<String> parameters, List<String> parameterFiles) {
        return run(ScriptRequest.ofText(new Source("stdin", ""), parameters, parameterFiles), false);
    }

    /** A way to run piped statements, after {@link #start} with the same parameters. */
    public Pipe newPipe(List<String> parameters) {
        return new Pipe(this, namespace, parameters);
    }

    /** Runs complete statements, each at once. A mistake ends only its own statement, and a failed STORE skips the rest. */
    public void runInteractively(Source input) {
        services.context().cancellation().reset();
        perform(new RunStatus(false), () -> runEach(input));
    }

    private void runEach(Source input) {
        quit = false;
        services.scripts().checkEncoding(input);
        Span failed = null;
        for (Statement statement : namespace.read(input).statements()) {
            // The rest of a macro's body would only echo its first mistake.
            if (failed != null
                    && statement.span().call() != null
                    && statement.span().outermost().equals(failed)) {
                continue;
            }
            RunStatus own = new RunStatus(false);
            quit = new ScriptRunner(services, namespace, own).runAtOnce(statement);
            failed = own.hasMistakes() ? statement.span().outermost() : null;
            if (quit || own.stoppedAtStore()) {
                return;
            }
        }
    }

    /** Whether interactive input can run, or be refused, without waiting for another line. */
    public boolean isComplete(String input) {
        AtomicBoolean complete = new AtomicBoolean(true);
        perform(new RunStatus(true), () -> complete.set(Syntax.isComplete(input)));
        return complete.get();
    }

    /** What can be typed next. Ask only while nothing runs. */
    public Vocabulary vocabulary() {
        return new Vocabulary(services.context(), namespace.analyser);
    }

    /** A way for a program to work this session step by step. */
    public Driver newDriver() {
        return new Driver(this, services, namespace);
    }

    /** Whether the last interactive input said {@code quit}. */
    public boolean hasQuit() {
        return quit;
    }

    /** Makes what is running end soon and leave no partial output. It tells whether anything is. */
    public boolean cancel() {
        services.context().cancellation().request();
        return busy;
    }

    /** Lets go of the cluster and the registered jars, and removes their temporary files. */
    @Override
    public void close() {
        try {
            services.backend().close();
        } finally {
            services.registrations().close();
        }
    }

    ExitCode perform(RunStatus verdict, Runnable work) {
        Thread thread = new Thread(null, () -> guarded(verdict, work), "statements", STACK_BYTES);
        boolean interrupted = false;
        busy = true;
        thread.start();
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException stop) {
                interrupted = true;
                cancel();
            }
        }
        busy = false;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return verdict.exitCode();
    }

    private void guarded(RunStatus verdict, Runnable work) {
        Observer observer = services.context().observer();
        try {
            work.run();
        } catch (CancellationException cancelled) {
            verdict.end(ExitCode.CANCELLED);
            observer.failed(Diagnostic.error("cancelled; unfinished output was removed", null)
                    .exception());
        } catch (Throwable fault) {
            // The exit code comes first, since reporting can fail too.
            verdict.end(ExitCode.OTHER);
            observer.failed(fault instanceof ScriptException known ? known : InternalErrors.explain(fault));
        }
    }
}

package trotter.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import trotter.engine.job.Backend;
import trotter.engine.task.Subjects;
import trotter.formats.file.FileSystems;
import trotter.language.parameter.Parameters;
import trotter.language.parameter.Placeholders;
import trotter.language.parser.Syntax;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.symbol.Symbols;
import trotter.language.syntax.Statement;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.analysis.DiagnosticCollector;
import trotter.session.analysis.ScriptAnalysis;
import trotter.session.cluster.Backends;
import trotter.session.command.Vocabulary;
import trotter.session.outcome.ExitCode;
import trotter.session.outcome.InternalErrors;
import trotter.session.outcome.Observer;
import trotter.session.register.Registrations;
import trotter.session.script.ScriptFiles;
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
    private final ExecutionState state;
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
        state = new ExecutionState(services, new Parameters(services.parameters()));
    }

    /** Runs {@code ~/.pigbootup} and then the script, whose STOREs wait in batches. */
    public ExitCode run(ScriptRequest script) {
        return run(script, true);
    }

    private ExitCode run(ScriptRequest script, boolean ownParameters) {
        RunStatus status = new RunStatus();
        return perform(status, () -> new ScriptRunner(services, state, status).processAfterBoot(script, ownParameters));
    }

    /**
     * Returns a script's plans, schemas and diagnostics without running it. The script starts from the session's aliases and
     * settings, and changes neither; jars that it registers stay registered. The observer hears each diagnostic too.
     */
    public ScriptAnalysis analyse(ScriptRequest script, AnalysisPolicy policy) {
        DiagnosticCollector diagnostics =
                new DiagnosticCollector(services.context().observer(), policy);
        List<List<Statement>> uncalled = new ArrayList<>();
        Symbols symbols = new Symbols();
        ScriptAnalyser analyser = analyse(
                script,
                policy,
                diagnostics,
                symbols,
                own -> own.processAfterBoot(script, policy == AnalysisPolicy.ONLINE)
                        .ifPresent(source -> uncalled.addAll(own.namespace.reader.uncalledMacros(source))));
        if (policy == AnalysisPolicy.UNTRUSTED && !uncalled.isEmpty()) {
            // Without arguments, a body's errors may not be real, so only its symbols count.
            analyse(
                    script,
                    policy,
                    error -> {},
                    symbols,
                    own -> uncalled.forEach(body -> {
                        own.namespace.analyser.copyNames(analyser.namespace.analyser);
                        body.forEach(own::process);
                    }));
        }
        Placeholders placeholders = analyser.namespace.reader.parameters().placeholders();
        return new ScriptAnalysis(
                analyser.analysed,
                diagnostics.diagnostics(),
                analyser.status.exitCode(),
                List.copyOf(placeholders.parameters().keySet()),
                services.parameters().emptyDefaults(),
                placeholders.commands(),
                uncalled,
                Set.copyOf(services.scripts().filesRead()),
                diagnostics.scripts(),
                diagnostics.imports(),
                symbols);
    }

    /** Sets the session up for a policy, lets an analyser work on a copy of its names, and then restores the session. */
    private ScriptAnalyser analyse(
            ScriptRequest script,
            AnalysisPolicy policy,
            Observer observer,
            Symbols symbols,
            Consumer<ScriptAnalyser> work) {
        SessionContext context = services.context();
        boolean untrusted = policy == AnalysisPolicy.UNTRUSTED;
        Parameters parameters = state.names.reader.parameters().recordingIn(untrusted ? symbols : null);
        RunStatus status = untrusted ? new RunStatus(Integer.MAX_VALUE) : new RunStatus();
        boolean online = policy == AnalysisPolicy.ONLINE;
        ScriptAnalyser analyser = online
                ? new ScriptAnalyser(services, new Namespace(services, services.catalog(), parameters), status)
                : OfflineAnalyser.of(services, parameters, status, policy);
        analyser.namespace.analyser.copyNames(state.names.analyser);
        Observer own = context.observer();
        context.observeWith(observer);
        FileSystems.Access access = context.fileSystems().access();
        context.fileSystems().restrict(online ? FileSystems.Access.READ : FileSystems.Access.READ_LOCAL);
        services.registrations().setFrozen(untrusted);
        try {
            context.aside(() -> perform(status, () -> {
                if (!online) {
                    context.alsoLookIn(String.valueOf(
                            context.host().folder().resolve(script.name()).getParent()));
                }
                work.accept(analyser);
            }));
            return analyser;
        } finally {
            services.registrations().setFrozen(false);
            context.fileSystems().restrict(access);
            context.alsoLookIn(null);
            context.observeWith(own);
        }
    }

    public SessionContext context() {
        return services.context();
    }

    Services services() {
        return services;
    }

    /** Writes the script's file as {@code FILE.substituted}, and as {@code FILE.expanded} if it has macros. */
    public ExitCode expand(ScriptRequest script) {
        RunStatus status = new RunStatus();
        return perform(status, () -> new ScriptAnalyser(services, state.names, status).expand(script));
    }

    /** Prepares for interactive input: runs {@code ~/.pigbootup} and takes the parameters of the command line. */
    public ExitCode start(List<String> parameters, List<String> parameterFiles) {
        return run(ScriptRequest.ofText(new Source("stdin", ""), parameters, parameterFiles), false);
    }

    /** A way to run piped statements, after {@link #start} with the same parameters. */
    public PipedSession newPipe(List<String> parameters) {
        services.context().streams().takeInputForScript();
        return new PipedSession(this, state, parameters);
    }

    /** Runs complete statements, each at once. An error ends only its own statement, and a failed STORE skips the rest. */
    public void runInteractively(Source input) {
        services.context().streams().takeInputForScript();
        services.context().cancellation().reset();
        perform(() -> runEach(input));
    }

    private void runEach(Source input) {
        quit = false;
        services.scripts().checkEncoding(input);
        Span failed = null;
        for (Statement statement : state.names.read(input).statements()) {
            // After an error in a macro, the errors in the rest of its body would only follow from it.
            if (failed != null
                    && statement.span().call() != null
                    && statement.span().outermost().equals(failed)) {
                continue;
            }
            RunStatus own = new RunStatus();
            quit = new ScriptRunner(services, state, own).runAtOnce(statement);
            failed = own.hasErrors() ? statement.span().outermost() : null;
            if (quit || own.stoppedAtStore()) {
                return;
            }
        }
    }

    /** Whether interactive input can run, or be refused, without waiting for another line. */
    public boolean isComplete(String input) {
        AtomicBoolean complete = new AtomicBoolean(true);
        perform(() -> complete.set(Syntax.isComplete(input)));
        return complete.get();
    }

    /**
     * The names that hold after the statement at an offset of a script, which is analysed as {@link AnalysisPolicy#UNTRUSTED}.
     * Ask only while nothing runs.
     */
    public Vocabulary vocabulary(ScriptRequest script, int offset) {
        Observer own = services.context().observer();
        // Only a parameter's first use is announced, and the run report needs that to hide its value.
        Observer silent = new Observer() {
            @Override
            public void failed(ScriptException error) {}

            @Override
            public void parameterUsed(String name, String value) {
                own.parameterUsed(name, value);
            }
        };
        Symbols symbols = new Symbols();
        ScriptAnalyser analyser =
                analyse(script, AnalysisPolicy.UNTRUSTED, silent, symbols, each -> each.processUpTo(script, offset));
        return new Vocabulary(
                services.context(),
                analyser.namespace.analyser,
                analyser.namespace.reader.parameters().names(),
                symbols);
    }

    /** Where scripts, imports and parameter files come from. */
    public ScriptFiles scripts() {
        return services.scripts();
    }

    /** A way for a program to work this session step by step. */
    public Driver newDriver() {
        return new Driver(this, services, state);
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
            services.jobs().backend().close();
        } finally {
            services.context().streams().close();
            services.registrations().close();
        }
    }

    /**
     * Does work that walks plans or syntax trees, on a thread whose stack is deep enough. What it throws goes to the
     * observer.
     */
    public ExitCode perform(Runnable work) {
        return perform(new RunStatus(), work);
    }

    ExitCode perform(RunStatus status, Runnable work) {
        Thread thread = new Thread(null, Subjects.inheriting(() -> guarded(status, work)), "statements", STACK_BYTES);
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
        return status.exitCode();
    }

    private void guarded(RunStatus status, Runnable work) {
        Observer observer = services.context().observer();
        try {
            work.run();
        } catch (CancellationException cancelled) {
            status.end(ExitCode.CANCELLED);
            observer.failed(Diagnostic.error("cancelled; unfinished output was removed", null)
                    .exception());
        } catch (Throwable thrown) {
            // The exit code comes first, since reporting can fail too.
            status.end(ExitCode.OTHER);
            observer.failed(thrown instanceof ScriptException known ? known : InternalErrors.explain(thrown));
        }
    }
}

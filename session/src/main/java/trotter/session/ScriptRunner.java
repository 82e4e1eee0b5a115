package trotter.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import trotter.language.macro.Script;
import trotter.language.macro.ScriptReader;
import trotter.language.parameter.Parameters;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.syntax.Statement;
import trotter.session.outcome.ExitCode;
import trotter.session.script.ScriptRequest;

/** Takes one script through its statements, decides when its batch runs, and what a failure means for the rest. */
final class ScriptRunner {
    private static final int MOST_DEPTH = 100;

    private final Services services;
    private final Namespace namespace;
    private final RunStatus verdict;
    private final int depth;
    /** Whether each STORE runs at once, as at the prompt. */
    private boolean immediate;

    private boolean quit;

    ScriptRunner(Services services, Namespace namespace, RunStatus verdict) {
        this(services, namespace, verdict, 0);
    }

    private ScriptRunner(Services services, Namespace namespace, RunStatus verdict, int depth) {
        this.services = services;
        this.namespace = namespace;
        this.verdict = verdict;
        this.depth = depth;
    }

    /**
     * Runs {@code ~/.pigbootup}, and then a script to its end.
     *
     * @param ownParameters whether the parameters are meant for this script alone, which should then use them all
     */
    void runAfterBoot(ScriptRequest request, boolean ownParameters) {
        services.scripts()
                .bootScript()
                .ifPresent(file -> runMain(ScriptRequest.ofFile(file, List.of(), List.of()), true));
        runMain(request, ownParameters);
        finish();
    }

    /** Runs a script that the user started, and leaves its last batch waiting. */
    private void runMain(ScriptRequest request, boolean ownParameters) {
        open(request).ifPresent(source -> {
            Parameters given = namespace.reader.parameters();
            Script script = namespace.read(source);
            String file = request.file();
            if (file != null && request.leavesSubstituted()) {
                leaveSubstituted(file, script);
            }
            runAll(script, ownParameters ? request.parameters() : List.of(), given);
        });
    }

    /** Runs a script, and warns of the parameters that it does not use as soon as that is certain. */
    private void runAll(Script script, List<String> assignments, Parameters given) {
        boolean readsMore = false;
        for (Statement statement : assignments.isEmpty() ? List.<Statement>of() : script.statements()) {
            readsMore |= statement instanceof Statement.Invalid || namesScript(statement);
        }
        if (!readsMore) {
            services.parameters().warnOfUnused(assignments, given);
        }
        runAll(script);
        if (readsMore && !quit && verdict.hasReadAll()) {
            services.parameters().warnOfUnused(assignments, given);
        }
    }

    private static boolean namesScript(Statement statement) {
        return (statement instanceof Statement.RunScript run && run.file() != null)
                || (statement instanceof Statement.Explain explain
                        && explain.options().script() != null)
                || (statement instanceof Statement.Illustrate illustrate
                        && illustrate.options().script() != null);
    }

    /** Notes a script that is named but never read, and so might have used any parameter. */
    void skipScript() {
        verdict.skipScript();
    }

    /** The copy only helps with debugging, so a script in a read-only folder still runs. */
    private void leaveSubstituted(String file, Script script) {
        try {
            services.scripts().writeBeside(file, ".substituted", script.substituted());
        } catch (ScriptException unwritable) {
            unwritable
                    .diagnostics()
                    .forEach(problem ->
                            services.context().observer().warned(problem.withSeverity(Diagnostic.Severity.WARNING)));
        }
    }

    /** Tells whether the statement was {@code quit}. */
    boolean runAtOnce(Statement statement) {
        immediate = true;
        run(statement);
        return quit;
    }

    void expand(ScriptRequest request) {
        read(request).ifPresent(script -> {
            script.statements().stream()
                    .filter(Statement.Invalid.class::isInstance)
                    .forEach(this::run);
            String file = request.file();
            String expanded = script.expanded();
            if (file != null && verdict.exitCode() != ExitCode.UNAVAILABLE) {
                services.scripts().writeBeside(file, ".substituted", script.substituted());
                if (expanded != null) {
                    services.scripts().writeBeside(file, ".expanded", expanded);
                }
            }
        });
    }

    /** Carries out {@code run FILE} or {@code exec FILE}. */
    void call(ScriptRequest request, boolean isolated, Span place) {
        if (verdict.hasMistakes()) {
            // Reading the script would run its backticks, and what follows a run may need its aliases.
            if (!isolated) {
                verdict.end(ExitCode.INVALID);
            }
            return;
        }
        if (depth == MOST_DEPTH) {
            fail(
                    Diagnostic.error("scripts run each other more than " + MOST_DEPTH + " deep", place)
                            .withLabel("does this script run itself?")
                            .exception(),
                    ExitCode.INVALID);
            return;
        }
        Source source = source(request);
        Parameters parameters = parameters(request);
        ScriptReader callers = namespace.reader;
        Namespace used = isolated ? new Namespace(services, parameters, namespace.examiner) : namespace;
        ScriptRunner callee = new ScriptRunner(services, used, verdict, depth + 1);
        callee.immediate = immediate && !isolated;
        try {
            if (!isolated) {
                used.reader = callers.with(parameters);
            }
            callee.runAll(used.read(source), request.parameters(), parameters);
            if (isolated) {
                callee.finish();
            }
        } finally {
            namespace.reader = callers;
        }
    }

    /** Only checks a script, apart from this one. Empty if it has mistakes, which are reported. */
    Optional<Namespace> rehearse(ScriptRequest request) {
        Namespace own = new Namespace(services, parameters(request));
        RunStatus checked = new RunStatus(true);
        new ScriptRunner(services, own, checked, depth + 1).runAll(own.read(source(request)));
        if (checked.exitCode() != ExitCode.SUCCESS) {
            verdict.end(checked.exitCode());
            return Optional.empty();
        }
        return Optional.of(own);
    }

    /** Runs the STOREs that wait, and tells whether the script still acts afterwards. */
    boolean runBatch() {
        try {
            if (verdict.acts()) {
                verdict.count(namespace.batch.run(), services.context().settings());
            }
        } catch (ScriptException outputTaken) {
            mistake(outputTaken, ExitCode.INVALID);
        }
        namespace.batch.discard();
        if (verdict.acts()) {
            namespace.earlyLoads.redefine();
        }
        return verdict.acts();
    }

    /** Runs the last batch. As in Apache Pig, a mistake in a relation that nothing uses does not stop a script. */
    void finish() {
        for (Diagnostic unused : verdict.hasEnded() ? List.<Diagnostic>of() : namespace.analyser.takeUnreported()) {
            if (namespace.examiner.excuses(unused)) {
                continue;
            }
            if (verdict.acts() || namespace.examiner.forgivesUnused()) {
                services.context()
                        .observer()
                        .warned(unused.withSeverity(Diagnostic.Severity.WARNING)
                                .withNote("nothing uses this relation, so the script runs regardless"));
            } else {
                mistake(unused.exception(), ExitCode.INVALID);
            }
        }
        namespace.earlyLoads.forget();
        runBatch();
    }

    boolean acts() {
        return verdict.acts();
    }

    boolean isImmediate() {
        return immediate;
    }

    void quit() {
        quit = true;
    }

    /** Reports a mistake in the script, whose other statements are then only checked. */
    void mistake(ScriptException mistake, ExitCode code) {
        List<Diagnostic> fresh = mistake.diagnostics().stream()
                .filter(diagnostic -> !namespace.examiner.excuses(diagnostic) && verdict.mistake(diagnostic, code))
                .toList();
        if (!fresh.isEmpty()) {
            services.context()
                    .observer()
                    .failed(new ScriptException(fresh, Objects.requireNonNullElse(mistake.getCause(), mistake)));
        }
    }

    /** Does something that has an effect. If it fails, the run ends. */
    void attempt(Span place, ExitCode code, Runnable action) {
        try {
            action.run();
        } catch (ScriptException failure) {
            ScriptException placed = failure.orAt(place);
            if (!placed.diagnostics().stream().allMatch(namespace.examiner::excuses)) {
                fail(placed, code);
            }
        }
    }

    private void fail(ScriptException failure, ExitCode code) {
        services.context().observer().failed(failure);
        verdict.end(code);
    }

    Optional<Script> read(ScriptRequest request) {
        return open(request).map(namespace::read);
    }

    /** Fetches a script's text, and takes its parameters. */
    private Optional<Source> open(ScriptRequest request) {
        try {
            Source source = source(request);
            namespace.reader = namespace.reader.with(parameters(request));
            return Optional.of(source);
        } catch (ScriptException unavailable) {
            fail(unavailable, ExitCode.UNAVAILABLE);
            return Optional.empty();
        }
    }

    private Source source(ScriptRequest request) {
        String file = request.file();
        return file != null ? services.scripts().read(file) : Objects.requireNonNull(request.text());
    }

    private Parameters parameters(ScriptRequest request) {
        List<Source> files = new ArrayList<>();
        for (String file : request.parameterFiles()) {
            files.add(services.scripts().read(file));
        }
        return namespace.reader.parameters().with(request.parameters(), files);
    }

    void runAll(Script script) {
        quit = false;
        for (Statement statement : script.statements()) {
            if (quit || verdict.hasEnded()) {
                return;
            }
            run(statement);
        }
    }

    private void run(Statement statement) {
        services.context().cancellation().throwIfRequested();
        int sinks = namespace.unrun.size();
        try {
            if (namespace.examiner.before(statement, namespace.analyser)
                    && statement.accept(new Interpreter(services, namespace, this))) {
                namespace.history.add(statement);
            }
        } catch (ScriptException mistake) {
            mistake(namespace.earlyLoads.explain(mistake.orAt(statement.span())), ExitCode.INVALID);
        }
        namespace.examiner.after(
                statement, namespace.analyser, List.copyOf(namespace.unrun.subList(sinks, namespace.unrun.size())));
        for (Diagnostic warning : namespace.analyser.takeWarnings()) {
            services.context().observer().warned(warning);
        }
        if (immediate) {
            runBatch();
        }
    }
}

package trotter.session;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import trotter.language.analysis.Analyser;
import trotter.language.macro.Script;
import trotter.language.macro.ScriptReader;
import trotter.language.parameter.Parameters;
import trotter.language.plan.Plan;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.symbol.Symbol;
import trotter.language.symbol.Symbols;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Statement;
import trotter.language.type.Schema;
import trotter.session.analysis.AnalysedStatement;
import trotter.session.command.GruntCommands;
import trotter.session.outcome.ExitCode;
import trotter.session.script.ScriptRequest;
import trotter.session.state.SessionContext;

/**
 * Analyses a script statement by statement, follows its {@code run}, {@code exec} and {@code cd}, and reports its errors.
 * It runs nothing. {@link ScriptRunner} extends it to run each statement once it is analysed, and {@link OfflineAnalyser} to
 * go on where something is missing.
 */
class ScriptAnalyser {
    private static final int MOST_DEPTH = 100;

    final Services services;
    final Namespace namespace;
    final RunStatus status;

    /** How many scripts have called this one. */
    final int depth;

    /** The statements so far, also those of the scripts that call this one or that it calls. */
    final List<AnalysedStatement> analysed;

    boolean quit;

    ScriptAnalyser(Services services, Namespace namespace, RunStatus status) {
        this.services = services;
        this.namespace = namespace;
        this.status = status;
        depth = 0;
        analysed = new ArrayList<>();
    }

    /** For a script that another one calls. */
    ScriptAnalyser(ScriptAnalyser caller, Namespace namespace, RunStatus status) {
        this.namespace = namespace;
        this.status = status;
        services = caller.services;
        depth = caller.depth + 1;
        analysed = caller.analysed;
    }

    /**
     * Takes {@code ~/.pigbootup}, and then a script to its end.
     *
     * @param ownParameters whether the parameters are meant for this script alone, which should then use them all
     * @return the script's text, unless it could not be read
     */
    final Optional<Source> processAfterBoot(ScriptRequest request, boolean ownParameters) {
        services.scripts()
                .bootScript()
                .ifPresent(file -> processMain(ScriptRequest.ofFile(file, List.of(), List.of()), true));
        Optional<Source> source = processMain(request, ownParameters);
        finish();
        return source;
    }

    private Optional<Source> processMain(ScriptRequest request, boolean ownParameters) {
        Optional<Source> source = open(request);
        if (source.isPresent()) {
            Parameters given = namespace.reader.parameters();
            Script script = namespace.read(source.get());
            String file = request.file();
            if (file != null && request.leavesSubstituted()) {
                leaveSubstituted(file, script);
            }
            processAll(script, ownParameters ? request.parameters() : List.of(), given);
        }
        return source;
    }

    /** The copy only helps with debugging, so a script in a read-only folder still runs. */
    private void leaveSubstituted(String file, Script script) {
        try {
            services.scripts().writeBeside(file, ".substituted", script.substituted());
        } catch (ScriptException unwritable) {
            unwritable.diagnostics().forEach(error -> warn(error.withSeverity(Diagnostic.Severity.WARNING)));
        }
    }

    /** Takes a script, and warns of the parameters that it does not use as soon as that is certain. */
    private void processAll(Script script, List<String> assignments, Parameters given) {
        boolean readsMore = false;
        for (Statement statement : assignments.isEmpty() ? List.<Statement>of() : script.statements()) {
            readsMore |= statement instanceof Statement.Invalid || namesScript(statement);
        }
        if (!readsMore) {
            services.parameters().warnOfUnused(assignments, given);
        }
        processAll(script);
        if (readsMore && !quit && status.hasReadAll()) {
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

    /**
     * Takes a script up to the statement at an offset, which may be in a macro. It then follows the macro's first call or, if
     * there is none, takes the body alone.
     */
    final void processUpTo(ScriptRequest request, int offset) {
        open(request).ifPresent(source -> {
            List<List<Statement>> texts =
                    new ArrayList<>(List.of(namespace.read(source).statements()));
            texts.addAll(namespace.reader.uncalledMacros(source));
            for (List<Statement> statements : texts) {
                for (int at = 0; at < statements.size(); at++) {
                    if (statements.get(at).span().holds(source, offset)) {
                        statements.subList(0, at + 1).forEach(this::process);
                        return;
                    }
                }
            }
        });
    }

    final void processAll(Script script) {
        quit = false;
        for (Statement statement : script.statements()) {
            if (quit || status.hasEnded()) {
                return;
            }
            process(statement);
        }
    }

    /** Analyses one statement, carries it out, and reports its errors and warnings. */
    void process(Statement statement) {
        services.context().cancellation().throwIfRequested();
        List<Sink> sinks = List.of();
        try {
            sinks = new StatementAnalyser(this, services.context(), namespace.analyser).analyse(statement);
            carryOut(statement, sinks);
        } catch (ScriptException error) {
            report(withLikelyCause(error.orAt(statement.span())), ExitCode.INVALID);
        }
        record(statement, sinks);
        for (Diagnostic warning : namespace.analyser.takeWarnings()) {
            warn(warning);
        }
    }

    /** Does as much of an analysed statement as the analysis of the later ones depends on. */
    void carryOut(Statement statement, List<Sink> sinks) {
        if (statement instanceof Statement.RunScript run && run.file() != null) {
            ScriptRequest request = ScriptRequest.ofFile(run.file(), run.arguments());
            Span file = run.file().span();
            attempt(file, ExitCode.UNAVAILABLE, () -> call(request, run.isolated(), run.span(), file));
        } else if (statement instanceof Statement.Command command) {
            quit = command.kind() == CommandKind.QUIT;
            GruntCommands.followCd(command, services.context());
        } else if (namesScript(statement)) {
            status.skipScript();
        }
    }

    void record(Statement statement, List<Sink> sinks) {
        Analyser analyser = namespace.analyser;
        Map<String, Schema> schemas = new LinkedHashMap<>();
        Map<String, Plan> plans = new LinkedHashMap<>();
        for (String alias : Analyser.aliasesDefinedBy(statement)) {
            schemas.put(alias, analyser.schemaOf(alias));
            plans.computeIfAbsent(alias, analyser::plan);
        }
        SessionContext context = services.context();
        analysed.add(new AnalysedStatement(
                statement,
                namespace,
                schemas,
                plans,
                sinks,
                !analyser.takeUsedUnresolved(),
                context.settings(),
                context.localFolder()));
    }

    /** Takes an assignment, SPLIT or DEFINE. */
    void define(Statement statement) {
        List<Diagnostic> errors = namespace.analyser.defineInScript(statement);
        if (!errors.isEmpty()) {
            throw new ScriptException(errors, null);
        }
    }

    /** Reports text that could not be parsed. The aliases that it was meant to define become unresolved. */
    void defineInvalid(Statement.Invalid statement) {
        namespace.analyser.defineInScript(statement);
        report(statement.diagnostic().exception(), exitCode(statement));
    }

    static ExitCode exitCode(Statement.Invalid statement) {
        return switch (statement.kind()) {
            case INVALID -> ExitCode.INVALID;
            case UNDEFINED_PARAMETER -> ExitCode.UNAVAILABLE;
            case UNKNOWN_COMMAND, UNTERMINATED, FAILED_BACKTICK -> ExitCode.OTHER;
        };
    }

    void register(Statement.Register statement) {
        services.registrations().register(statement);
    }

    /** Called before a DUMP, SHOW or ILLUSTRATE looks up its relation. */
    void beforeReading(Statement statement) {}

    /** The STOREs and ASSERTs that wait to run. */
    List<Sink> pendingSinks() {
        return List.of();
    }

    /** Adds what else is known about the cause of a statement's error. */
    ScriptException withLikelyCause(ScriptException error) {
        return error;
    }

    /** Follows {@code run FILE} or {@code exec FILE}. */
    private void call(ScriptRequest request, boolean isolated, Span place, Span file) {
        if (!mayReadScripts()) {
            // What follows a run may need its aliases.
            if (!isolated) {
                status.end(ExitCode.INVALID);
            }
            return;
        }
        if (depth == MOST_DEPTH) {
            abort(
                    Diagnostic.error("scripts run each other more than " + MOST_DEPTH + " deep", place)
                            .withLabel("does this script run itself?")
                            .exception(),
                    ExitCode.INVALID);
            return;
        }
        Source source = source(request);
        Parameters parameters = parameters(request);
        Symbols symbols = parameters.symbols();
        if (symbols != null) {
            symbols.use(file, Symbol.script(source));
        }
        ScriptReader callers = namespace.reader;
        ScriptAnalyser callee = callee(isolated, parameters);
        try {
            if (!isolated) {
                namespace.reader = callers.with(parameters);
            }
            callee.processAll(callee.namespace.read(source), request.parameters(), parameters);
            if (isolated) {
                callee.finish();
            }
        } finally {
            namespace.reader = callers;
        }
    }

    /** Reading a script runs its backticks, which must not happen after an error. */
    boolean mayReadScripts() {
        return !status.hasErrors();
    }

    /** @param isolated whether it has a namespace of its own, as under {@code exec} */
    ScriptAnalyser callee(boolean isolated, Parameters parameters) {
        return new ScriptAnalyser(
                this, isolated ? new Namespace(services, services.catalog(), parameters) : namespace, status);
    }

    /** Ends the script, and reports the errors in the relations that nothing has read. */
    void finish() {
        for (Diagnostic unused : status.hasEnded() ? List.<Diagnostic>of() : namespace.analyser.takeUnreported()) {
            if (unused.severity() == Diagnostic.Severity.ERROR && toleratesUnusedErrors()) {
                warn(unused.withSeverity(Diagnostic.Severity.WARNING)
                        .withNote("nothing uses this relation, so the script runs regardless"));
            } else {
                report(unused.exception(), ExitCode.INVALID);
            }
        }
    }

    /** Whether an error in a relation that nothing uses is only a warning. Apache Pig runs such a script. */
    boolean toleratesUnusedErrors() {
        return false;
    }

    /** Reports the errors that are new. From the first one on, no statement runs. */
    void report(ScriptException thrown, ExitCode code) {
        List<Diagnostic> fresh = thrown.diagnostics().stream()
                .filter(error -> status.addError(error, code))
                .toList();
        if (!fresh.isEmpty()) {
            services.context()
                    .observer()
                    .failed(new ScriptException(fresh, Objects.requireNonNullElse(thrown.getCause(), thrown)));
        }
    }

    final void warn(Diagnostic warning) {
        services.context().observer().warned(warning);
    }

    /** Does something that the rest of the script depends on. If it throws, the script ends. */
    final void attempt(Span place, ExitCode code, Runnable action) {
        try {
            action.run();
        } catch (ScriptException error) {
            abort(error.orAt(place), code);
        }
    }

    void abort(ScriptException error, ExitCode code) {
        services.context().observer().failed(error);
        status.end(code);
    }

    /** Writes a script's file as {@code FILE.substituted}, and as {@code FILE.expanded} if it has macros. */
    final void expand(ScriptRequest request) {
        open(request).map(namespace::read).ifPresent(script -> {
            script.statements().stream()
                    .filter(Statement.Invalid.class::isInstance)
                    .forEach(this::process);
            String file = request.file();
            String expanded = script.expanded();
            if (file != null && status.exitCode() != ExitCode.UNAVAILABLE) {
                services.scripts().writeBeside(file, ".substituted", script.substituted());
                if (expanded != null) {
                    services.scripts().writeBeside(file, ".expanded", expanded);
                }
            }
        });
    }

    /** Fetches a script's text, and adds its parameters to the namespace. */
    final Optional<Source> open(ScriptRequest request) {
        try {
            Source source = source(request);
            namespace.reader = namespace.reader.with(parameters(request));
            return Optional.of(source);
        } catch (ScriptException unavailable) {
            services.context().observer().failed(unavailable);
            status.end(ExitCode.UNAVAILABLE);
            return Optional.empty();
        }
    }

    final Source source(ScriptRequest request) {
        String file = request.file();
        return file != null ? services.scripts().read(file) : Objects.requireNonNull(request.text());
    }

    final Parameters parameters(ScriptRequest request) {
        List<Source> files = new ArrayList<>();
        for (String file : request.parameterFiles()) {
            files.add(services.scripts().read(file));
        }
        return namespace.reader.parameters().with(request.parameters(), files);
    }
}

package trotter.session;

import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.language.macro.Script;
import trotter.language.macro.ScriptReader;
import trotter.language.plan.Sink;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.type.Schema;
import trotter.session.outcome.ExitCode;
import trotter.session.register.Registrations;
import trotter.session.script.ScriptFiles;
import trotter.session.script.ScriptRequest;
import trotter.session.state.SessionContext;

/**
 * Lets a program such as PigServer submit statements, run batches and read relations, one call at a time. It throws no
 * errors: they go to the session's observer.
 */
public final class Driver {
    /** Chooses text to read in place of a statement, or null to keep it. */
    public interface Rewriter {
        @Nullable
        String replace(Statement statement);
    }

    private final Session session;
    private final Services services;
    /** The innermost first. All but the last are open batches. */
    private final Deque<ExecutionState> states = new ArrayDeque<>();

    Driver(Session session, Services services, ExecutionState state) {
        this.session = session;
        this.services = services;
        states.push(state);
    }

    public SessionContext context() {
        return services.context();
    }

    public Registrations registrations() {
        return services.registrations();
    }

    /** Takes statements without substituting parameters in them. Outside a batch their STOREs run. */
    public ExitCode submit(Source statements) {
        return perform(runner -> {
            Script script = current().names.reader.readVerbatim(statements);
            // The program may catch the error and go on, so text that cannot be read must change no alias.
            for (Statement statement : script.statements()) {
                if (statement instanceof Statement.Invalid error) {
                    runner.report(error.diagnostic().exception(), ExitCode.INVALID);
                }
            }
            if (runner.status.canRun()) {
                runner.processAll(script);
            }
            runUnlessInBatch(runner);
        });
    }

    /**
     * Takes a script, whose parameters end with it. Outside a batch its STOREs run.
     *
     * @param values parameters that are taken as they are, under those of the request
     */
    public ExitCode submit(ScriptRequest request, Map<String, String> values, Rewriter rewriter) {
        return take(request, values, rewriter, this::runUnlessInBatch);
    }

    /** Takes a script and runs its STOREs, also in a batch, as the command runs one. */
    public ExitCode runWhole(ScriptRequest request, Map<String, String> values) {
        return take(request, values, statement -> null, ScriptRunner::finish);
    }

    private ExitCode take(
            ScriptRequest request, Map<String, String> values, Rewriter rewriter, Consumer<ScriptRunner> ending) {
        return perform(runner -> {
            Namespace names = current().names;
            ScriptReader outer = names.reader;
            names.reader = outer.with(outer.parameters().with(values));
            try {
                runner.open(request).map(names::read).ifPresent(script -> runner.processAll(rewrite(script, rewriter)));
                ending.accept(runner);
            } finally {
                names.reader = outer;
            }
        });
    }

    private Script rewrite(Script script, Rewriter rewriter) {
        List<Statement> statements = new ArrayList<>();
        for (Statement statement : script.statements()) {
            String text = rewriter.replace(statement);
            statements.addAll(
                    text == null
                            ? List.of(statement)
                            : current()
                                    .names
                                    .reader
                                    .readVerbatim(new Source("override", text))
                                    .statements());
        }
        return new Script(statements, script.substituted(), script.expanded());
    }

    private void runUnlessInBatch(ScriptRunner runner) {
        if (!isInBatch()) {
            runner.runBatch();
        }
    }

    /** Runs the STOREs that wait. */
    public ExitCode runBatch() {
        return perform(ScriptRunner::runBatch);
    }

    /** Reports the errors in relations that nothing has read yet. */
    public ExitCode validate() {
        return perform(runner -> current()
                .names
                .analyser
                .takeUnreported()
                .forEach(error -> runner.report(error.exception(), ExitCode.INVALID)));
    }

    /** Hands over a relation's rows, after the STOREs that wait, as DUMP does. */
    public ExitCode fetch(String alias, Consumer<Batch> rows) {
        Operation relation = relation(alias);
        return read(runner -> {
            context().restrictions().require("store", null);
            Sink sink = current().names.analyser.dump(relation, relation.span());
            if (runner.runBatch()) {
                current().batch.fetch(sink, batch -> {
                    rows.accept(batch);
                    return true;
                });
            }
        });
    }

    /** Hands over the schema of a relation, or of an alias in its nested block. */
    public ExitCode schema(String alias, @Nullable String nested, Consumer<Schema> schema) {
        return read(runner -> schema.accept(current().names.analyser.schema(relation(alias), nested)));
    }

    /** Does something whose printed results go to a stream of their own. */
    public ExitCode printingTo(OutputStream out, Supplier<ExitCode> work) {
        return context().results().divert(out, work);
    }

    public ScriptFiles scripts() {
        return services.scripts();
    }

    public Map<String, Schema> aliases() {
        return current().names.analyser.aliases();
    }

    public Optional<String> lastAlias() {
        return current().names.analyser.lastAlias();
    }

    /** Lets a script that defines macros be given again. */
    public void forgetMacros() {
        current().names.reader = new ScriptReader(current().names.reader.parameters(), services.scripts());
    }

    /** From now on STOREs wait, and aliases are the batch's own. DEFINEs hold across batches. */
    public void openBatch() {
        ExecutionState outer = current();
        states.push(new ExecutionState(services, outer.names.reader.parameters()));
        copyDefinitions(outer);
    }

    /** Drops the innermost batch with its aliases and whatever waits in it. */
    public void closeBatch() {
        copyDefinitions(states.pop());
    }

    public boolean isInBatch() {
        return states.size() > 1;
    }

    public boolean hasWaiting() {
        return !current().batch.sinks().isEmpty();
    }

    private void copyDefinitions(ExecutionState from) {
        Set<Statement> known = Collections.newSetFromMap(new IdentityHashMap<>());
        known.addAll(current().history);
        for (Statement statement : from.history) {
            if ((statement instanceof Statement.DefineFunction || statement instanceof Statement.DefineCommand)
                    && known.add(statement)) {
                current().names.analyser.define(statement);
                current().history.add(statement);
            }
        }
    }

    private static Operation relation(String alias) {
        Span span = new Span(new Source("alias", alias), 0, alias.length());
        return alias.equals("@") ? new Operation.Previous(span) : new Operation.Reference(alias, span);
    }

    private ExecutionState current() {
        return states.element();
    }

    private ExitCode read(Consumer<ScriptRunner> work) {
        return perform(runner -> {
            try {
                work.accept(runner);
            } catch (ScriptException error) {
                runner.report(error, ExitCode.INVALID);
            }
        });
    }

    private ExitCode perform(Consumer<ScriptRunner> work) {
        RunStatus status = new RunStatus();
        return session.perform(status, () -> work.accept(new ScriptRunner(services, current(), status)));
    }
}

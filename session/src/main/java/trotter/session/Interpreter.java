package trotter.session;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import trotter.engine.text.TextBuffer;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Name;
import trotter.language.syntax.Statement;
import trotter.language.syntax.StatementVisitor;
import trotter.session.command.Commands;
import trotter.session.outcome.ExitCode;
import trotter.session.script.ScriptRequest;
import trotter.session.state.SessionContext;

/** What each kind of statement does. One with a mistake throws, and the others tell whether {@code history} lists them. */
final class Interpreter implements StatementVisitor<Boolean> {
    private final Services services;
    private final SessionContext context;
    private final Namespace namespace;
    private final ScriptRunner runner;

    Interpreter(Services services, Namespace namespace, ScriptRunner runner) {
        this.services = services;
        this.namespace = namespace;
        this.runner = runner;
        context = services.context();
    }

    @Override
    public Boolean assignment(Statement.Assignment statement) {
        return define(statement);
    }

    @Override
    public Boolean split(Statement.Split statement) {
        return define(statement);
    }

    @Override
    public Boolean defineFunction(Statement.DefineFunction statement) {
        permit("define", statement);
        return define(statement);
    }

    @Override
    public Boolean defineCommand(Statement.DefineCommand statement) {
        permit("define", statement);
        return define(statement);
    }

    private void permit(String command, Statement statement) {
        context.restrictions().require(command, statement.span());
    }

    private boolean define(Statement statement) {
        if (runner.isImmediate()) {
            namespace.analyser.define(statement);
        } else {
            List<Diagnostic> errors = namespace.analyser.defineInScript(statement);
            if (namespace.earlyLoads.cannotWait() && runner.acts()) {
                namespace.earlyLoads.defined(statement);
                runner.runBatch();
            } else if (errors.isEmpty()) {
                namespace.earlyLoads.defined(statement);
            } else {
                throw new ScriptException(errors, null);
            }
        }
        return true;
    }

    @Override
    public Boolean store(Statement.Store statement) {
        permit("store", statement);
        return enqueue(namespace.analyser.store(statement));
    }

    @Override
    public Boolean assertion(Statement.Assert statement) {
        permit("assert", statement);
        return enqueue(namespace.analyser.assertion(statement));
    }

    private boolean enqueue(Sink sink) {
        if (runner.acts()) {
            namespace.batch.add(sink);
        } else {
            namespace.unrun.add(sink);
        }
        return true;
    }

    @Override
    public Boolean register(Statement.Register statement) {
        permit("register", statement);
        services.registrations().register(statement);
        return false;
    }

    @Override
    public Boolean setProperty(Statement.SetProperty statement) {
        permit("set", statement);
        Name key = statement.key();
        Name value = statement.value();
        if (key != null && value != null) {
            set(key, value);
        } else if (runner.acts()) {
            Map<String, String> values = context.settings().values();
            for (String name : key == null ? new TreeSet<>(values.keySet()) : Set.of(key.text())) {
                context.results()
                        .println(values.containsKey(name) ? name + "=" + values.get(name) : name + " is not defined");
            }
        }
        return false;
    }

    private void set(Name key, Name value) {
        try {
            SettingRules.check(key.text(), value.text())
                    .ifPresent(warning -> context.observer().warned(warning.orAt(key.span())));
            context.set(key.text(), value.text());
        } catch (ScriptException invalid) {
            runner.mistake(invalid.orAt(value.span()), ExitCode.OTHER);
        }
    }

    @Override
    public Boolean dump(Statement.Dump statement) {
        permit("dump", statement);
        awaitSchemas();
        Sink sink = namespace.analyser.dump(statement.relation(), statement.span());
        if (runner.runBatch() && !context.results().isAbandoned()) {
            TextBuffer text = new TextBuffer(context.results()::write);
            runner.attempt(
                    statement.span(),
                    ExitCode.INVALID,
                    () -> namespace.batch.fetch(sink, rows -> {
                        text.appendTupleLines(rows).flush();
                        return !context.results().isAbandoned();
                    }));
        }
        return false;
    }

    /** For a statement that runs the batch anyway: does so first, if its relation may get a schema from that. */
    private void awaitSchemas() {
        if (namespace.earlyLoads.exist()) {
            runner.runBatch();
        }
    }

    @Override
    public Boolean describe(Statement.Describe statement) {
        String line = namespace.analyser.describe(statement);
        if (runner.acts()) {
            context.results().println(line);
        }
        return false;
    }

    @Override
    public Boolean show(Statement.Show statement) {
        permit("show", statement);
        awaitSchemas();
        new Inspections(services, namespace, runner).show(statement);
        return false;
    }

    @Override
    public Boolean explain(Statement.Explain statement) {
        permit("explain", statement);
        new Inspections(services, namespace, runner).explain(statement);
        return false;
    }

    @Override
    public Boolean illustrate(Statement.Illustrate statement) {
        permit("illustrate", statement);
        awaitSchemas();
        new Inspections(services, namespace, runner).illustrate(statement);
        return false;
    }

    @Override
    public Boolean runScript(Statement.RunScript statement) {
        permit(statement.isolated() ? "exec" : "run", statement);
        Name file = statement.file();
        if (file == null) {
            runner.runBatch();
        } else {
            ScriptRequest request = ScriptRequest.ofFile(file, statement.arguments());
            runner.attempt(
                    file.span(),
                    ExitCode.UNAVAILABLE,
                    () -> runner.call(request, statement.isolated(), statement.span()));
        }
        return false;
    }

    @Override
    public Boolean command(Statement.Command statement) {
        permit(statement.kind().word(), statement);
        Commands commands = new Commands(context, namespace.analyser, namespace.history);
        commands.check(statement);
        if (statement.kind() == CommandKind.QUIT) {
            runner.quit();
        } else if (Commands.needsBatchRun(statement.kind()) ? runner.runBatch() : runner.acts()) {
            runner.attempt(statement.span(), ExitCode.UNAVAILABLE, () -> commands.run(statement));
        } else {
            commands.skip(statement);
        }
        return false;
    }

    @Override
    public Boolean mistake(Statement.Invalid statement) {
        if (statement.fault() == Statement.Fault.UNTERMINATED) {
            runner.runBatch();
        }
        if (!runner.isImmediate()) {
            namespace.analyser.defineInScript(statement);
        }
        runner.mistake(
                statement.diagnostic().exception(),
                switch (statement.fault()) {
                    case INVALID -> ExitCode.INVALID;
                    case UNDEFINED_PARAMETER -> ExitCode.UNAVAILABLE;
                    case UNKNOWN_COMMAND, UNTERMINATED, FAILED_BACKTICK -> ExitCode.OTHER;
                });
        return false;
    }
}

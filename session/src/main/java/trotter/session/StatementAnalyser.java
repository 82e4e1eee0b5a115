package trotter.session;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.analysis.Analyser;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.InspectOptions;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.syntax.StatementVisitor;
import trotter.session.command.GruntCommands;
import trotter.session.outcome.ExitCode;
import trotter.session.state.SessionContext;

/**
 * Analyses each kind of statement, and returns the sinks that it would run. It throws the statement's errors. A definition,
 * SET or REGISTER takes effect here, because the meaning of later statements depends on it.
 */
record StatementAnalyser(ScriptAnalyser script, SessionContext context, Analyser analyser)
        implements StatementVisitor<List<Sink>> {

    @Override
    public List<Sink> assignment(Statement.Assignment statement) {
        return define(statement);
    }

    @Override
    public List<Sink> split(Statement.Split statement) {
        return define(statement);
    }

    @Override
    public List<Sink> defineFunction(Statement.DefineFunction statement) {
        permit("define", statement);
        return define(statement);
    }

    @Override
    public List<Sink> defineCommand(Statement.DefineCommand statement) {
        permit("define", statement);
        return define(statement);
    }

    private List<Sink> define(Statement statement) {
        script.define(statement);
        return List.of();
    }

    @Override
    public List<Sink> store(Statement.Store statement) {
        permit("store", statement);
        return List.of(analyser.store(statement));
    }

    @Override
    public List<Sink> assertion(Statement.Assert statement) {
        permit("assert", statement);
        return List.of(analyser.assertion(statement));
    }

    @Override
    public List<Sink> register(Statement.Register statement) {
        permit("register", statement);
        script.register(statement);
        return List.of();
    }

    @Override
    public List<Sink> setProperty(Statement.SetProperty statement) {
        permit("set", statement);
        Name key = statement.key();
        Name value = statement.value();
        if (key != null && value != null) {
            try {
                SettingRules.check(key.text(), value.text())
                        .ifPresent(warning -> context.observer().warned(warning.orAt(key.span())));
                context.set(key.text(), value.text());
            } catch (ScriptException invalid) {
                script.report(invalid.orAt(value.span()), ExitCode.OTHER);
            }
        }
        return List.of();
    }

    @Override
    public List<Sink> dump(Statement.Dump statement) {
        permit("dump", statement);
        script.beforeReading(statement);
        return List.of(analyser.dump(statement.relation(), statement.span()));
    }

    @Override
    public List<Sink> show(Statement.Show statement) {
        permit("show", statement);
        script.beforeReading(statement);
        return List.of(analyser.dump(statement.relation(), statement.span()));
    }

    @Override
    public List<Sink> describe(Statement.Describe statement) {
        Name nested = statement.nested();
        analyser.schema(statement.relation(), nested == null ? null : nested.text());
        return List.of();
    }

    @Override
    public List<Sink> explain(Statement.Explain statement) {
        permit("explain", statement);
        return inspect(statement.relation(), statement.options(), statement.span());
    }

    @Override
    public List<Sink> illustrate(Statement.Illustrate statement) {
        permit("illustrate", statement);
        if (statement.options().format() != InspectOptions.Format.TEXT) {
            throw Diagnostic.error("ILLUSTRATE prints only tables", statement.span())
                    .withLabel("-dot and -xml belong to EXPLAIN")
                    .exception();
        }
        script.beforeReading(statement);
        return inspect(statement.relation(), statement.options(), statement.span());
    }

    /** The script of a {@code -script} option is read only when the statement runs. */
    private List<Sink> inspect(@Nullable Operation relation, InspectOptions options, Span span) {
        return options.script() != null ? List.of() : inspected(analyser, relation, script.pendingSinks(), span);
    }

    /** What EXPLAIN and ILLUSTRATE show: the relation that they name, or else the pending STOREs, or else the last relation. */
    static List<Sink> inspected(Analyser analyser, @Nullable Operation relation, List<Sink> pending, Span span) {
        return relation == null && !pending.isEmpty()
                ? pending
                : List.of(analyser.dump(relation == null ? new Operation.Previous(span) : relation, span));
    }

    @Override
    public List<Sink> runScript(Statement.RunScript statement) {
        permit(statement.isolated() ? "exec" : "run", statement);
        return List.of();
    }

    @Override
    public List<Sink> command(Statement.Command statement) {
        permit(statement.kind().word(), statement);
        GruntCommands.check(statement);
        return List.of();
    }

    @Override
    public List<Sink> invalid(Statement.Invalid statement) {
        script.defineInvalid(statement);
        return List.of();
    }

    private void permit(String command, Statement statement) {
        context.restrictions().require(command, statement.span());
    }
}

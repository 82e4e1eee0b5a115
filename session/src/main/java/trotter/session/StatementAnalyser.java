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
import trotter.session.command.GruntCommands;
import trotter.session.outcome.ExitCode;
import trotter.session.state.SessionContext;

/**
 * Analyses each kind of statement, and returns the sinks that it would run. It throws the statement's errors. A definition,
 * SET or REGISTER takes effect here, because the meaning of later statements depends on it.
 */
record StatementAnalyser(ScriptAnalyser script, SessionContext context, Analyser analyser) {
    List<Sink> analyse(Statement statement) {
        if (statement instanceof Statement.Assignment || statement instanceof Statement.Split) {
            script.define(statement);
        } else if (statement instanceof Statement.Store store) {
            permit("store", store);
            return List.of(analyser.store(store));
        } else if (statement instanceof Statement.Dump dump) {
            return read("dump", dump, dump.relation());
        } else if (statement instanceof Statement.Show show) {
            return read("show", show, show.relation());
        } else if (statement instanceof Statement.Summarize summarize) {
            permit("summarize", summarize);
            script.beforeReading(summarize);
            return List.of(analyser.summary(summarize.relation(), summarize.span()));
        } else if (statement instanceof Statement.Assert assertion) {
            permit("assert", assertion);
            return List.of(analyser.assertion(assertion));
        } else if (statement instanceof Statement.DefineFunction || statement instanceof Statement.DefineCommand) {
            permit("define", statement);
            script.define(statement);
        } else if (statement instanceof Statement.Register register) {
            permit("register", register);
            script.register(register);
        } else if (statement instanceof Statement.SetProperty set) {
            permit("set", set);
            set(set.key(), set.value());
        } else if (statement instanceof Statement.Describe describe) {
            analyser.describe(describe);
        } else if (statement instanceof Statement.Explain explain) {
            permit("explain", explain);
            return inspect(explain.relation(), explain.options(), explain.span());
        } else if (statement instanceof Statement.Illustrate illustrate) {
            permit("illustrate", illustrate);
            return illustrate(illustrate);
        } else if (statement instanceof Statement.RunScript run) {
            permit(run.isolated() ? "exec" : "run", run);
        } else if (statement instanceof Statement.Command command) {
            permit(command.kind().word(), command);
            GruntCommands.check(command);
        } else if (statement instanceof Statement.Invalid invalid) {
            script.defineInvalid(invalid);
        } else {
            throw new IllegalArgumentException("no analysis for " + statement.getClass());
        }
        return List.of();
    }

    private List<Sink> read(String command, Statement statement, Operation relation) {
        permit(command, statement);
        script.beforeReading(statement);
        return List.of(analyser.dump(relation, statement.span()));
    }

    private void set(@Nullable Name key, @Nullable Name value) {
        if (key != null && value != null) {
            try {
                SettingRules.check(key.text(), key.span(), value.text(), value.span())
                        .ifPresent(script::warn);
                context.set(key.text(), value.text());
            } catch (ScriptException invalid) {
                script.report(invalid.orAt(value.span()), ExitCode.OTHER);
            }
        }
    }

    private List<Sink> illustrate(Statement.Illustrate statement) {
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

    private void permit(String command, Statement statement) {
        context.restrictions().require(command, statement.span());
    }
}

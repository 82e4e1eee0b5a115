package trotter.session;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.TextBuffer;
import trotter.language.plan.Sink;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Name;
import trotter.language.syntax.Statement;
import trotter.session.command.GruntCommands;
import trotter.session.outcome.ExitCode;
import trotter.session.state.StandardOutput;

/** Executes the statements that read or write data, print, or run a command. They have been analysed and have no errors. */
record Interpreter(Services services, ExecutionState state, ScriptRunner runner) {

    /**
     * @param sinks what the statement's analysis returned
     * @return false for a statement of any other kind
     */
    boolean execute(Statement statement, List<Sink> sinks) {
        if (statement instanceof Statement.Store || statement instanceof Statement.Assert) {
            state.batch.add(sinks.get(0));
            state.history.add(statement);
        } else if (statement instanceof Statement.Dump) {
            dump(statement, sinks.get(0));
        } else if (statement instanceof Statement.Describe describe) {
            out().println(state.names.analyser.describe(describe));
        } else if (statement instanceof Statement.Show show) {
            new Inspections(services, state, runner).show(show, sinks.get(0));
        } else if (statement instanceof Statement.Explain explain) {
            new Inspections(services, state, runner).explain(explain, sinks);
        } else if (statement instanceof Statement.Illustrate illustrate) {
            new Inspections(services, state, runner).illustrate(illustrate, sinks);
        } else if (statement instanceof Statement.SetProperty set && set.value() == null) {
            printSettings(set.key());
        } else if (statement instanceof Statement.Command command && command.kind() != CommandKind.QUIT) {
            GruntCommands commands = new GruntCommands(services.context(), state.names.analyser, state.history);
            runner.attempt(command.span(), ExitCode.UNAVAILABLE, () -> commands.run(command));
        } else {
            return false;
        }
        return true;
    }

    private void dump(Statement statement, Sink sink) {
        if (!out().isAbandoned()) {
            TextBuffer text = new TextBuffer(out()::write);
            runner.attempt(
                    statement.span(),
                    ExitCode.INVALID,
                    () -> state.batch.fetch(sink, rows -> {
                        text.appendTupleLines(rows).flush();
                        return !out().isAbandoned();
                    }));
        }
    }

    private void printSettings(@Nullable Name key) {
        Map<String, String> values = services.context().settings().values();
        for (String name : key == null ? new TreeSet<>(values.keySet()) : Set.of(key.text())) {
            out().println(values.containsKey(name) ? name + "=" + values.get(name) : name + " is not defined");
        }
    }

    private StandardOutput out() {
        return services.context().results();
    }
}

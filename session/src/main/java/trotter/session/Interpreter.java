package trotter.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.TextBuffer;
import trotter.language.explain.PlanPrinter;
import trotter.language.expression.Constant;
import trotter.language.plan.Label;
import trotter.language.plan.Limit;
import trotter.language.plan.NativeJob;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.InspectOptions;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.type.SimpleType;
import trotter.session.batch.DryRuns;
import trotter.session.command.FileCommands;
import trotter.session.command.GruntCommands;
import trotter.session.inspect.Illustration;
import trotter.session.inspect.SummaryTable;
import trotter.session.inspect.TextTable;
import trotter.session.outcome.ExitCode;
import trotter.session.outcome.Quantities;
import trotter.session.script.ScriptRequest;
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
            show(show, sinks.get(0));
        } else if (statement instanceof Statement.Summarize summarize) {
            summarize(summarize, sinks.get(0));
        } else if (statement instanceof Statement.Explain explain) {
            explain(explain, sinks);
        } else if (statement instanceof Statement.Illustrate illustrate) {
            illustrate(illustrate, sinks);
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

    private void show(Statement.Show statement, Sink all) {
        // The limit is a step of its own, with a label that neither the relation nor the output has.
        Label label = new Label(null, statement.relation().span());
        Sink first = all.withInput(new Limit(all.input(), new Constant(statement.rows() + 1L, SimpleType.LONG), label));

        runner.attempt(statement.span(), ExitCode.INVALID, () -> {
            TextTable table = new TextTable(state.names.analyser.schema(statement.relation()), statement.rows());
            state.batch.fetch(first, rows -> {
                table.add(rows);
                return true;
            });
            out().print(table.renderWhole(services.context().observer().width()));
            out().println(
                            table.hasMore()
                                    ? "the first " + (statement.rows() == 1 ? "row" : statement.rows() + " rows")
                                            + "; DUMP prints all"
                                    : Quantities.of(table.size(), "row"));
        });
    }

    private void summarize(Statement.Summarize statement, Sink summary) {
        runner.attempt(statement.span(), ExitCode.INVALID, () -> {
            SummaryTable table = new SummaryTable(state.names.analyser.schema(statement.relation()));
            state.batch.fetch(summary, rows -> {
                table.add(rows);
                return true;
            });
            out().print(table.render(services.context().observer().width()));
        });
    }

    private void explain(Statement.Explain statement, List<Sink> analysed) {
        InspectOptions options = statement.options();
        inspect(statement.relation(), options, statement.span(), analysed, (owner, sinks) -> {
            List<NativeJob> jobs = owner.nativeJobs.neededBy(owner.names.analyser.query(sinks));
            List<Sink> all = new ArrayList<>(jobs.stream().map(NativeJob::input).toList());
            all.addAll(sinks);
            PlanPrinter plan = new PlanPrinter(
                    new DryRuns(services.jobs()).estimate(owner.names.analyser.query(all)), jobs, options.brief());
            return switch (options.format()) {
                case TEXT -> plan.text();
                case DOT -> plan.dot();
                case XML -> plan.xml();
            };
        });
    }

    private void illustrate(Statement.Illustrate statement, List<Sink> analysed) {
        InspectOptions options = statement.options();
        int width = options.out() == null ? services.context().observer().width() : 0;
        inspect(statement.relation(), options, statement.span(), analysed, (owner, sinks) -> {
            Query query = owner.names.analyser.query(sinks);
            List<NativeJob> jobs = owner.nativeJobs.neededBy(query);
            if (!jobs.isEmpty()) {
                throw Diagnostic.error(
                                "ILLUSTRATE cannot follow rows through a job jar",
                                jobs.get(0).span())
                        .withLabel("run it first, with STORE, DUMP or SHOW; ILLUSTRATE then starts from its result")
                        .exception();
            }
            return new Illustration(new DryRuns(services.jobs()), query).render(width);
        });
    }

    /** @param sinks what to describe, unless the options name a script */
    private void inspect(
            @Nullable Operation relation,
            InspectOptions options,
            Span span,
            List<Sink> sinks,
            BiFunction<ExecutionState, List<Sink>, String> describe) {
        Name script = options.script();
        runner.attempt(
                span,
                ExitCode.INVALID,
                () -> deliver(
                        script == null
                                ? describe.apply(state, sinks)
                                : services.context()
                                        .aside(() -> inspectScript(
                                                ScriptRequest.ofFile(script, options.arguments()),
                                                relation,
                                                span,
                                                describe)),
                        options));
    }

    /** Analyses a script apart from the running one. If it has errors, they are reported and the text is empty. */
    private String inspectScript(
            ScriptRequest request,
            @Nullable Operation relation,
            Span span,
            BiFunction<ExecutionState, List<Sink>, String> describe) {
        ExecutionState other = new ExecutionState(services, runner.parameters(request));
        ScriptAnalyser script = new ScriptAnalyser(services, other.names, new RunStatus());
        script.processAll(other.names.read(runner.source(request)));
        if (script.status.exitCode() != ExitCode.SUCCESS) {
            runner.status.end(script.status.exitCode());
            return "";
        }
        List<Sink> stores = script.analysed.stream()
                .filter(statement -> statement.namespace() == other.names)
                .flatMap(statement -> statement.sinks().stream())
                .filter(sink -> !(sink.action() instanceof Sink.Dump))
                .toList();
        return describe.apply(other, StatementAnalyser.inspected(other.names.analyser, relation, stores, span));
    }

    /** The text is empty after an error that has been reported. */
    private void deliver(String text, InspectOptions options) {
        Name out = options.out();
        if (out == null) {
            out().print(text);
        } else if (!text.isEmpty()) {
            String inFolder = switch (options.format()) {
                case TEXT -> "plan.txt";
                case DOT -> "plan.dot";
                case XML -> "plan.xml";
            };
            new FileCommands(services.context()).save(out, inFolder, text);
        }
    }

    private StandardOutput out() {
        return services.context().results();
    }
}

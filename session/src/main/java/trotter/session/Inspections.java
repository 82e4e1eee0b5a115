package trotter.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import trotter.language.explain.PlanPrinter;
import trotter.language.expression.Constant;
import trotter.language.plan.Label;
import trotter.language.plan.Limit;
import trotter.language.plan.NativeJob;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.InspectOptions;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.type.SimpleType;
import trotter.session.batch.DryRuns;
import trotter.session.command.FileCommands;
import trotter.session.inspect.Illustration;
import trotter.session.inspect.Table;
import trotter.session.outcome.ExitCode;
import trotter.session.outcome.Quantities;
import trotter.session.script.ScriptRequest;
import trotter.session.state.SessionContext;

/** SHOW, EXPLAIN and ILLUSTRATE: the statements that look at a relation without storing it. */
record Inspections(Services services, Namespace namespace, ScriptRunner runner) {
    private static final int SHOWN_ROWS = 20;

    void show(Statement.Show statement) {
        Sink all = namespace.analyser.dump(statement.relation(), statement.span());
        if (!runner.runBatch()) {
            return;
        }
        // The limit is a step of its own, with a label that neither the relation nor the output has.
        Label label = new Label(null, statement.relation().span());
        Sink first = all.withInput(new Limit(all.input(), new Constant(SHOWN_ROWS + 1L, SimpleType.LONG), label));
        SessionContext context = services.context();
        runner.attempt(statement.span(), ExitCode.INVALID, () -> {
            Table table = new Table(namespace.analyser.schema(statement.relation()), SHOWN_ROWS);
            namespace.batch.fetch(first, rows -> {
                table.add(rows);
                return true;
            });
            context.results().print(table.render(context.observer().width()));
            context.results()
                    .println(
                            table.hasMore()
                                    ? "the first " + SHOWN_ROWS + " rows; DUMP prints all"
                                    : Quantities.of(table.size(), "row"));
        });
    }

    void explain(Statement.Explain statement) {
        InspectOptions options = statement.options();
        inspect(statement.relation(), options, statement.span(), (names, sinks) -> {
            List<NativeJob> jobs = names.nativeJobs.neededBy(names.analyser.query(sinks));
            List<Sink> all = new ArrayList<>(jobs.stream().map(NativeJob::input).toList());
            all.addAll(sinks);
            PlanPrinter plan = new PlanPrinter(
                    new DryRuns(services.jobs()).forecast(names.analyser.query(all)), jobs, options.brief());
            return switch (options.format()) {
                case TEXT -> plan.text();
                case DOT -> plan.dot();
                case XML -> plan.xml();
            };
        });
    }

    void illustrate(Statement.Illustrate statement) {
        InspectOptions options = statement.options();
        if (options.format() != InspectOptions.Format.TEXT) {
            throw Diagnostic.error("ILLUSTRATE prints only tables", statement.span())
                    .withLabel("-dot and -xml belong to EXPLAIN")
                    .exception();
        }
        runner.runBatch();
        int width = options.out() == null ? services.context().observer().width() : 0;
        inspect(statement.relation(), options, statement.span(), (names, sinks) -> {
            Query query = names.analyser.query(sinks);
            List<NativeJob> jobs = names.nativeJobs.neededBy(query);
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

    private void inspect(
            @Nullable Operation relation,
            InspectOptions options,
            Span span,
            BiFunction<Namespace, List<Sink>, String> describe) {
        Name script = options.script();
        if (script == null) {
            List<Sink> sinks = sinks(namespace, relation, namespace.batch.sinks(), span);
            if (runner.acts()) {
                runner.attempt(span, ExitCode.INVALID, () -> deliver(describe.apply(namespace, sinks), options));
            }
        } else if (runner.acts()) {
            ScriptRequest request = ScriptRequest.ofFile(script, options.arguments());
            runner.attempt(
                    span,
                    ExitCode.INVALID,
                    () -> deliver(
                            services.context()
                                    .aside(() -> runner.rehearse(request)
                                            .map(other ->
                                                    describe.apply(other, sinks(other, relation, other.unrun, span)))
                                            .orElse("")),
                            options));
        } else {
            runner.skipScript();
        }
    }

    /** With no relation named, the STOREs that have not run, or else the last relation. */
    private static List<Sink> sinks(Namespace names, @Nullable Operation relation, List<Sink> stores, Span span) {
        return relation == null && !stores.isEmpty()
                ? stores
                : List.of(names.analyser.dump(relation == null ? new Operation.Previous(span) : relation, span));
    }

    /** The text is empty after a failure that has been reported. */
    private void deliver(String text, InspectOptions options) {
        Name out = options.out();
        if (out == null) {
            services.context().results().print(text);
        } else if (!text.isEmpty()) {
            String inFolder = switch (options.format()) {
                case TEXT -> "plan.txt";
                case DOT -> "plan.dot";
                case XML -> "plan.xml";
            };
            new FileCommands(services.context()).save(out, inFolder, text);
        }
    }
}

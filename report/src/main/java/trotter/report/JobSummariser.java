package trotter.report;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.stage.StepCounts;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.report.model.CompletionStatus;
import trotter.report.model.CountedRows;
import trotter.report.model.DroppedRows;
import trotter.report.model.JobSummary;
import trotter.report.model.StepRows;
import trotter.report.model.StepSummary;
import trotter.session.outcome.JobReport;

/** Restates what one job did in terms of the script's statements. */
final class JobSummariser {
    private static final String LITERAL = "\\s*+'((?:[^'\\\\]++|\\\\.)*+)'";
    private static final Pattern LOADED = Pattern.compile("(?i)\\bLOAD" + LITERAL);
    private static final Pattern STORED = Pattern.compile("(?i)\\bINTO" + LITERAL);
    private static final StepCounts IDLE = new StepCounts(0, 0, 0, 0, false, false);

    private final int number;
    private final JobReport report;
    private final Listings listings;
    private final Redactor redactor;
    private final ScriptGraph graph;
    private final NodeRowCounts counts;
    private final ExecutedPlan executed;
    private final Map<ScriptNode, StepCounts> work = new HashMap<>();
    private final Map<Diagnostic, ScriptNode> failedAt = new HashMap<>();
    /** The outputs that succeeded, and all the statements that they depend on. */
    private final Set<ScriptNode> finished = new HashSet<>();

    JobSummariser(int number, JobReport report, Listings listings, Redactor redactor) {
        this.number = number;
        this.report = report;
        this.listings = listings;
        this.redactor = redactor;
        graph = new ScriptGraph(number, report);
        counts = new NodeRowCounts(graph, report.profile());
        executed = new ExecutedPlan(graph, report.profile());
        report.profile().work().forEach(step -> work.merge(graph.of(step.label()), step.counts(), StepCounts::plus));
        for (int i = graph.nodes.size() - 1; i >= 0; i--) {
            ScriptNode node = graph.nodes.get(i);
            if (node.output != null && node.output.failure() != null) {
                node.output
                        .failure()
                        .diagnostics()
                        .forEach(failure -> failedAt.put(failure, failedStatement(failure, node)));
            } else if (node.output != null ? succeeded(node.output) : finished.contains(node)) {
                finished.add(node);
                finished.addAll(node.inputs);
                finished.addAll(node.scalars);
            }
        }
    }

    JobSummary summary(long nanos) {
        CompletionStatus status =
                finished.size() == graph.nodes.size() ? CompletionStatus.SUCCEEDED : CompletionStatus.STOPPED;
        return new JobSummary(
                number,
                failedAt.isEmpty() ? status : CompletionStatus.FAILED,
                nanos,
                report.spilledBytes(),
                graph.nodes.stream().map(this::step).toList());
    }

    /** The id of the step at which an error arose, if it was one of this job's. */
    Optional<String> stepOfError(Diagnostic error) {
        return Optional.ofNullable(failedAt.get(error)).map(node -> node.id);
    }

    @Nullable
    String stepOfWarning(Diagnostic warning) {
        List<ScriptNode> around = graph.around(warning.span());
        return around.size() == 1 ? around.get(0).id : null;
    }

    private boolean succeeded(JobReport.Result result) {
        boolean commits = result.sink().action() instanceof Sink.Store
                && !report.handedOver().contains(result);
        return commits
                ? report.stored().stream()
                        .anyMatch(stored ->
                                stored.span().equals(result.sink().label().span()))
                : !report.profile().relations().isEmpty();
    }

    /**
     * The statement to blame for an error. The error's span is preferred to the step that failed, since one step may do
     * the work of several statements.
     */
    private ScriptNode failedStatement(Diagnostic failure, ScriptNode output) {
        List<ScriptNode> around = graph.around(failure.span());
        return (around.isEmpty() ? ScriptGraph.near(output, each -> each.inputs) : around)
                .stream()
                        .filter(node -> work.getOrDefault(node, IDLE).failed())
                        .findFirst()
                        .orElse(around.isEmpty() ? output : around.get(0));
    }

    private StepSummary step(ScriptNode node) {
        CompletionStatus status = finished.contains(node) ? CompletionStatus.SUCCEEDED : CompletionStatus.STOPPED;
        StepRows rows = new StepRows(
                node.reads.stream().map(counts::of).toList(),
                node.output == null
                        ? counts.of(node.plans.get(node.plans.size() - 1))
                        : CountedRows.counted(
                                status == CompletionStatus.SUCCEEDED ? node.output.rows() : 0,
                                status == CompletionStatus.SUCCEEDED));
        boolean rewritten = status == CompletionStatus.SUCCEEDED && !rows.isKnown();
        StepRows asRun = rewritten ? executed.asRun(node) : null;
        ScriptNode mergedWith = status == CompletionStatus.SUCCEEDED ? executed.ranWith(node) : null;
        StepCounts done = work.getOrDefault(node, IDLE);
        Location location = node.location();
        String operator = node.operator();
        String alias = node.alias();
        return new StepSummary(
                node.id,
                alias == null ? null : redactor.hide(alias),
                operator,
                location == null ? null : shown(location, node),
                listings.position(node.label.span()),
                failedAt.containsValue(node) ? CompletionStatus.FAILED : status,
                node.inputs.stream().map(input -> input.id).toList(),
                node.scalars.stream().map(scalar -> scalar.id).toList(),
                rows,
                asRun,
                DroppedRows.of(operator, asRun == null ? rows : asRun),
                mergedWith == null ? null : mergedWith.id,
                done.nanos(),
                done.spilledBytes(),
                notes(node, rows).stream().map(redactor::hide).toList());
    }

    /** A location as the script wrote it, with {@code $NAME} in place of the values of parameters. */
    private String shown(Location location, ScriptNode node) {
        if (redactor.showsAll()) {
            return location.written();
        }
        Matcher literal = (node.output == null ? LOADED : STORED)
                .matcher(redactor.hideInScript(node.label.span().text()));
        return literal.find() ? literal.group(1) : Redactor.MASK;
    }

    private List<String> notes(ScriptNode node, StepRows rows) {
        if (!finished.contains(node)) {
            return node.output != null && node.location() != null ? List.of("Nothing was stored.") : List.of();
        }
        List<String> notes = executed.notes(node, rows);
        if (rows.out().certainty() == CountedRows.Certainty.AT_LEAST
                && !executed.skippedRows(node)
                && node.inputs.stream().noneMatch(executed::skippedRows)) {
            notes.add(
                    "Not all its rows may have been needed, as before a LIMIT, so it may have more than were counted.");
        } else if (!rows.out().isKnown() && notes.isEmpty()) {
            notes.add("Its rows were not counted, because a later FILTER or LIMIT made them unnecessary.");
        }
        return notes;
    }
}

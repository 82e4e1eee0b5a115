package trotter.session.inspect;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import trotter.engine.vector.Batch;
import trotter.language.expression.Constant;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Limit;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.type.SimpleType;
import trotter.session.batch.DryRuns;

/** A query with a tap after each statement, which counts its rows and keeps the first few. */
final class TappedQuery {
    static final int SHOWN_ROWS = 5;
    /** A tap has a limit, because a join of samples can still be huge. */
    private static final long MOST_JOINED_ROWS = 100_000;

    private final List<Plan> steps;
    private final Query tapped;
    private final int firstId;

    TappedQuery(Query query) {
        Map<Label, Plan> lastOfStatement = new IdentityHashMap<>();
        Map<Plan, Plan> bounded = new IdentityHashMap<>();
        List<Plan> nodes = query.nodes();
        for (Plan node : nodes) {
            lastOfStatement.put(node.label(), node);
            Plan copy = node.withInputs(node.inputs().stream().map(bounded::get).toList());
            bounded.put(node, node instanceof Join ? limit(copy, MOST_JOINED_ROWS) : copy);
        }
        steps = nodes.stream()
                .filter(node -> lastOfStatement.get(node.label()) == node)
                .toList();
        firstId = query.sinks().stream().mapToInt(Sink::id).max().orElse(0) + 1;
        List<Sink> sinks = new ArrayList<>();
        for (Sink sink : query.sinks()) {
            if (sink.action() instanceof Sink.Scalar) {
                sinks.add(sink.withInput(Objects.requireNonNull(bounded.get(sink.input()))));
            }
        }
        for (int step = 0; step < steps.size(); step++) {
            Plan rows = Objects.requireNonNull(bounded.get(steps.get(step)));
            sinks.add(new Sink(
                    firstId + 2 * step,
                    rows,
                    new Sink.Assert(new Constant(true, SimpleType.BOOLEAN), null),
                    rows.label()));
            sinks.add(new Sink(firstId + 2 * step + 1, limit(rows, SHOWN_ROWS), new Sink.Dump(), rows.label()));
        }
        tapped = new Query(sinks);
    }

    static Plan limit(Plan plan, long rows) {
        return new Limit(plan, new Constant(rows, SimpleType.LONG), plan.label());
    }

    /** The last node of each statement, each after those that it reads. */
    List<Plan> steps() {
        return steps;
    }

    Query query() {
        return tapped;
    }

    long count(DryRuns.Result result, int step) {
        return result.counts().getOrDefault(firstId + 2 * step, 0L);
    }

    List<Batch> rows(DryRuns.Result result, int step) {
        return result.rowsOf(firstId + 2 * step + 1);
    }

    /** The input of a step that may drop or merge rows, as FILTER and GROUP do. For any other step it is -1. */
    int thinnedInput(int step) {
        Plan node = steps.get(step);
        Label label = node.label();
        while (node.label() == label && node.inputs().size() == 1 && !(node instanceof Limit)) {
            node = node.inputs().get(0);
        }
        Plan input = node;
        return IntStream.range(0, step)
                .filter(earlier -> steps.get(earlier) == input)
                .findFirst()
                .orElse(-1);
    }
}

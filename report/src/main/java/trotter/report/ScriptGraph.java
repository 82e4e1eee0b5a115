package trotter.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.source.Span;
import trotter.session.outcome.JobReport;

/** A job's dataflow in the script's own statements, as it was before the optimiser saw it. */
final class ScriptGraph {
    /** How many statements a search looks at. The optimiser reaches no further, and a long script stays quick. */
    private static final int REACH = 200;

    /**
     * The nodes of the unoptimised plan. Those of the query that ran come first, in its order, so provenance can refer
     * to them by position.
     */
    final List<Plan> plans;

    final List<ScriptNode> nodes = new ArrayList<>();
    private final int job;
    private final Map<Label, ScriptNode> byLabel = new HashMap<>();
    private final Map<Integer, ScriptNode> scalars = new HashMap<>();

    ScriptGraph(int job, JobReport report) {
        this.job = job;
        List<Sink> sinks = new ArrayList<>(report.query().sinks());
        report.allResults().forEach(result -> sinks.add(result.sink()));
        plans = new Query(sinks).nodes();
        for (Plan plan : plans) {
            ScriptNode node = byLabel.computeIfAbsent(plan.label(), this::add);
            node.plans.add(plan);
            plan.inputs().stream().filter(input -> of(input.label()) != node).forEach(input -> connect(input, node));
        }
        for (Sink sink : sinks) {
            if (sink.action() instanceof Sink.Scalar) {
                scalars.put(sink.id(), of(sink.input().label()));
                byLabel.put(sink.label(), of(sink.input().label()));
            }
        }
        plans.forEach(plan -> readScalars(of(plan.label()), plan.expressions()));
        for (JobReport.Result result : report.allResults()) {
            ScriptNode node = add(result.sink().label());
            node.output = result;
            connect(result.sink().input(), node);
            // An output may share its label with a relation, and the label then means the relation.
            byLabel.putIfAbsent(node.label, node);
            readScalars(node, result.sink().expressions());
        }
        // Sorts the statements after their inputs. In plan order, a UNION's cast of its first input comes before its
        // second input.
        Set<ScriptNode> ordered = new LinkedHashSet<>();
        nodes.forEach(node -> addAfterInputs(node, ordered));
        nodes.clear();
        nodes.addAll(ordered);
    }

    private static void addAfterInputs(ScriptNode node, Set<ScriptNode> ordered) {
        if (!ordered.contains(node)) {
            node.inputs.forEach(input -> addAfterInputs(input, ordered));
            node.scalars.forEach(scalar -> addAfterInputs(scalar, ordered));
            ordered.add(node);
        }
    }

    ScriptNode of(Label label) {
        return Objects.requireNonNull(byLabel.get(label));
    }

    /** The innermost statements around a span. The branches of a SPLIT share theirs. */
    List<ScriptNode> around(@Nullable Span span) {
        List<ScriptNode> around = nodes.stream()
                .filter(node -> span != null && holds(node.label.span(), span))
                .toList();
        int shortest = around.stream().mapToInt(ScriptGraph::length).min().orElse(0);
        return around.stream().filter(node -> length(node) == shortest).toList();
    }

    /**
     * The statements reached by applying {@code step} repeatedly, breadth first, and stopping at about {@link #REACH}.
     */
    static List<ScriptNode> near(ScriptNode start, Function<ScriptNode, List<ScriptNode>> step) {
        List<ScriptNode> found = new ArrayList<>(step.apply(start));
        for (int i = 0; i < found.size() && found.size() < REACH; i++) {
            found.addAll(step.apply(found.get(i)));
        }
        return found;
    }

    private static int length(ScriptNode node) {
        return node.label.span().end() - node.label.span().start();
    }

    private static boolean holds(Span outer, Span inner) {
        return outer.source().equals(inner.source())
                && outer.start() <= inner.start()
                && inner.end() <= outer.end()
                && Objects.equals(outer.call(), inner.call());
    }

    private ScriptNode add(Label label) {
        ScriptNode node = new ScriptNode("j" + job + "s" + (nodes.size() + 1), label);
        nodes.add(node);
        return node;
    }

    private void connect(Plan input, ScriptNode reader) {
        reader.reads.add(input);
        reader.inputs.add(of(input.label()));
        of(input.label()).readers.add(reader);
    }

    private void readScalars(ScriptNode reader, List<Expression> expressions) {
        Expressions.scalars(expressions).stream()
                .map(scalars::get)
                .filter(Objects::nonNull)
                .forEach(reader.scalars::add);
    }
}

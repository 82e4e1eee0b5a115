package trotter.language.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;

/** Sinks that run together and share their work. Each scalar's sink comes before those that read it. */
public record Query(List<Sink> sinks) {
    /** The given sinks with the scalars that they read, which {@code scalars} finds by id. */
    public static Query of(List<Sink> outputs, IntFunction<Sink> scalars) {
        Map<Integer, Sink> ordered = new LinkedHashMap<>();
        outputs.forEach(output -> add(output, scalars, ordered));
        return new Query(List.copyOf(ordered.values()));
    }

    private static void add(Sink sink, IntFunction<Sink> scalars, Map<Integer, Sink> ordered) {
        List<Expression> expressions = new ArrayList<>(sink.expressions());
        new Query(List.of(sink)).nodes().forEach(node -> expressions.addAll(node.expressions()));
        for (int id : Expressions.scalars(expressions)) {
            if (!ordered.containsKey(id)) {
                add(scalars.apply(id), scalars, ordered);
            }
        }
        ordered.put(sink.id(), sink);
    }

    /** Every node once, each after its inputs. */
    public List<Plan> nodes() {
        List<Plan> nodes = new ArrayList<>();
        Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        sinks.forEach(sink -> visit(sink.input(), seen, nodes));
        return nodes;
    }

    private static void visit(Plan plan, Set<Plan> seen, List<Plan> nodes) {
        if (seen.add(plan)) {
            for (Plan input : plan.inputs()) {
                visit(input, seen, nodes);
            }
            nodes.add(plan);
        }
    }

    public List<Load> loads() {
        return nodes().stream()
                .filter(Load.class::isInstance)
                .map(Load.class::cast)
                .toList();
    }

    public List<Stream> streams() {
        return nodes().stream()
                .filter(Stream.class::isInstance)
                .map(Stream.class::cast)
                .toList();
    }
}

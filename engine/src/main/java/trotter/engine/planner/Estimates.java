package trotter.engine.planner;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import trotter.language.expression.Constant;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Limit;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.PlanVisitor;
import trotter.language.plan.Project;
import trotter.language.plan.Rank;
import trotter.language.plan.Shortlist;
import trotter.language.plan.Sort;
import trotter.language.plan.Stream;
import trotter.language.plan.Top;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;

/** Generous guesses at the size of relations, in bytes of plain text. A wrong one costs time and never changes a result. */
final class Estimates implements PlanVisitor<Double> {
    private static final double ROW_BYTES = 256;

    /** FLATTEN repeats the fields beside a bag. */
    private static final double UNNEST_GROWTH = 2;

    private final ToLongFunction<Load> inputBytes;
    private final Map<Plan, Double> known = new IdentityHashMap<>();

    Estimates(ToLongFunction<Load> inputBytes) {
        this.inputBytes = inputBytes;
    }

    long bytes(Plan plan) {
        return (long) Math.min(1e17, of(plan));
    }

    private double of(Plan plan) {
        Double bytes = known.get(plan);
        if (bytes == null) {
            bytes = plan.accept(this);
            known.put(plan, bytes);
        }
        return bytes;
    }

    private double ofInputs(Plan plan) {
        return plan.inputs().stream().mapToDouble(this::of).sum();
    }

    @Override
    public Double load(Load plan) {
        return (double) inputBytes.applyAsLong(plan);
    }

    @Override
    public Double filter(Filter plan) {
        return ofInputs(plan);
    }

    @Override
    public Double project(Project plan) {
        return ofInputs(plan);
    }

    @Override
    public Double unnest(Unnest plan) {
        return UNNEST_GROWTH * ofInputs(plan);
    }

    @Override
    public Double group(Group plan) {
        boolean oneRow = plan.sides().stream()
                .allMatch(side -> !side.collects() && side.keys().stream().allMatch(Constant.class::isInstance));
        return oneRow
                ? ROW_BYTES
                : plan.sides().stream()
                        .mapToDouble(side -> of(side.input()) * keptShare(side))
                        .sum();
    }

    /** Even if every key is different, folding leaves only the keys and the measures. */
    private static double keptShare(Group.Side side) {
        double fields = side.input().schema().size();
        return side.collects() || fields == 0
                ? 1
                : Math.min(1, (side.keys().size() + side.measures().size()) / fields);
    }

    @Override
    public Double join(Join plan) {
        if (!plan.sides().get(0).keys().isEmpty()) {
            return ofInputs(plan);
        }
        return plan.inputs().stream()
                .mapToDouble(input -> Math.max(1, of(input) / ROW_BYTES))
                .reduce(ROW_BYTES, (left, right) -> left * right);
    }

    @Override
    public Double sort(Sort plan) {
        return ofInputs(plan);
    }

    @Override
    public Double limit(Limit plan) {
        return plan.count() instanceof Constant constant && constant.value() instanceof Long count
                ? Math.min(ofInputs(plan), count * ROW_BYTES)
                : ofInputs(plan);
    }

    @Override
    public Double top(Top plan) {
        return Math.min(ofInputs(plan), plan.count() * ROW_BYTES);
    }

    @Override
    public Double rank(Rank plan) {
        return ofInputs(plan);
    }

    @Override
    public Double distinct(Distinct plan) {
        return ofInputs(plan);
    }

    @Override
    public Double union(Union plan) {
        return ofInputs(plan);
    }

    @Override
    public Double stream(Stream plan) {
        return UNNEST_GROWTH * ofInputs(plan);
    }

    @Override
    public Double shortlist(Shortlist plan) {
        return ofInputs(plan);
    }
}

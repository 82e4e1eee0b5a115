package trotter.engine.planner;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import trotter.engine.io.Split;
import trotter.language.catalog.Binding;
import trotter.language.expression.Call;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.optimiser.Statistics;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.GroupLimit;
import trotter.language.plan.Join;
import trotter.language.plan.Limit;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.PlanVisitor;
import trotter.language.plan.Project;
import trotter.language.plan.Rank;
import trotter.language.plan.Sort;
import trotter.language.plan.Stream;
import trotter.language.plan.TopN;
import trotter.language.plan.Union;
import trotter.language.plan.Unnest;
import trotter.language.type.Kind;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * Estimates the size of relations, in bytes of uncompressed text. A wrong estimate costs time, but never changes a
 * result.
 */
final class Estimates implements PlanVisitor<Double>, Statistics {
    private static final double ROW_BYTES = 256;

    /** Stands for an unknown size. It is small enough that several can be added without overflow. */
    private static final double UNBOUNDED = 1e16;

    /** FLATTEN repeats the fields beside a bag. */
    private static final double UNNEST_GROWTH = 2;

    /** What a cautious estimate allows for the items of a bag, the matches of a key, and unusually good compression. */
    private static final double MOST_ITEMS = 32;

    private static final double MOST_MATCHES = 4;
    private static final double MOST_PACKING = 4;

    private final boolean cautious;
    private final Inputs inputs;
    private final Map<Plan, Double> known = new IdentityHashMap<>();

    private Estimates(Inputs inputs, boolean cautious) {
        this.inputs = inputs;
        this.cautious = cautious;
    }

    /** Estimates that are generous for ordinary data. They size shuffles, which still work if there is more. */
    static Estimates likely(Inputs inputs) {
        return new Estimates(inputs, false);
    }

    /**
     * Estimates of the most that a relation can plausibly be. They decide on broadcasts, which are very slow if too
     * large.
     */
    static Estimates cautious(Inputs inputs) {
        return new Estimates(inputs, true);
    }

    long bytes(Plan plan) {
        return (long) of(plan);
    }

    @Override
    public double rows(Plan plan) {
        return Math.max(1, of(plan) / ROW_BYTES);
    }

    @Override
    public double distinct(Plan plan, List<Expression> keys) {
        return rows(plan);
    }

    @Override
    public boolean isFixed(Load load) {
        return !inputs.scan(load).loader().isRepeatable();
    }

    private double of(Plan plan) {
        Double bytes = known.get(plan);
        if (bytes == null) {
            bytes = Math.min(UNBOUNDED, plan.accept(this));
            known.put(plan, bytes);
        }
        return bytes;
    }

    private double ofInputs(Plan plan) {
        return plan.inputs().stream().mapToDouble(this::of).sum();
    }

    @Override
    public Double load(Load plan) {
        double bytes = 0;
        for (Split split : cautious ? inputs.scan(plan).splits() : inputs.sizedSplits(plan)) {
            if (cautious && split.bytes() == 0) {
                // An empty file has no split, so zero means that the loader does not know the size.
                return UNBOUNDED;
            }
            bytes += (double) split.expandedBytes()
                    * (cautious && split.expandedBytes() > split.bytes() ? MOST_PACKING : 1);
        }
        return bytes;
    }

    @Override
    public Double filter(Filter plan) {
        return ofInputs(plan);
    }

    @Override
    public Double project(Project plan) {
        return cautious && plan.fields().stream().anyMatch(field -> Expressions.any(field, Estimates::makesAnyAmount))
                ? UNBOUNDED
                : ofInputs(plan);
    }

    /** A user's function can make a collection of any size from one small value. */
    private static boolean makesAnyAmount(Expression node) {
        return node instanceof Call call && !call.function().has(Binding.Trait.PURE) && mayHoldRows(call.type());
    }

    private static boolean mayHoldRows(Type type) {
        return type.kind() == Kind.BAG
                || type.kind() == Kind.MAP
                || type.kind() == Kind.BYTEARRAY
                || (type instanceof TupleType tuple
                        && (!tuple.schema().known()
                                || tuple.schema().fields().stream().anyMatch(field -> mayHoldRows(field.type()))));
    }

    @Override
    public Double unnest(Unnest plan) {
        long bags = plan.columns().stream()
                .filter(column -> plan.input().schema().typeAt(column).kind() != Kind.TUPLE)
                .count();
        return (cautious ? Math.pow(MOST_ITEMS, (double) Math.min(8, bags)) : UNNEST_GROWTH) * ofInputs(plan);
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

    /**
     * The share of a side's bytes that grouping keeps. Aggregation leaves only keys and aggregates, even if no key
     * repeats.
     */
    private static double keptShare(Group.Side side) {
        double fields = side.input().schema().size();
        return side.collects() || fields == 0
                ? 1
                : Math.min(1, (side.keys().size() + side.aggregates().size()) / fields);
    }

    @Override
    public Double join(Join plan) {
        if (!plan.sides().get(0).keys().isEmpty()) {
            return (cautious ? MOST_MATCHES : 1) * ofInputs(plan);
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
    public Double topN(TopN plan) {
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
        return cautious ? UNBOUNDED : UNNEST_GROWTH * ofInputs(plan);
    }

    @Override
    public Double groupLimit(GroupLimit plan) {
        return ofInputs(plan);
    }
}

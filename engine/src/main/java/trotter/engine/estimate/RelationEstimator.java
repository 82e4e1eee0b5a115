package trotter.engine.estimate;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import trotter.engine.job.Job;
import trotter.language.catalog.Binding;
import trotter.language.expression.Call;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.AggregateCall;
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
import trotter.language.plan.Window;
import trotter.language.type.Kind;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Works out the estimate of each kind of node from those of its inputs. */
final class RelationEstimator implements PlanVisitor<Estimate> {
    /** A bag or map that no GROUP of the job made is taken to have this many items. */
    private static final double USUAL_ITEMS = 8;

    private final Function<Load, MeasuredInput> inputs;

    private final FilterSampler filters;
    private final Map<Plan, Estimate> known = new IdentityHashMap<>();

    RelationEstimator(Job job, Function<Load, MeasuredInput> inputs) {
        this.inputs = inputs;
        this.filters = new FilterSampler(job, inputs);
    }

    Estimate of(Plan plan) {
        Estimate estimate = known.get(plan);
        if (estimate == null) {
            estimate = plan.accept(this);
            known.put(plan, estimate);
        }
        return estimate;
    }

    @Override
    public Estimate load(Load plan) {
        return inputs.apply(plan).estimate(plan);
    }

    @Override
    public Estimate filter(Filter plan) {
        return filters.estimate(plan, of(plan.input()));
    }

    @Override
    public Estimate project(Project plan) {
        Estimate input = of(plan.input());
        return input.withColumns(input.columnsOf(plan.fields()))
                .withCertainty(isBounded(plan) ? input.certainty() : Certainty.UNBOUNDED);
    }

    /** A user's function can make a collection of any size from one small value. */
    private static boolean isBounded(Project plan) {
        return plan.fields().stream().noneMatch(field -> Expressions.any(field, RelationEstimator::makesAnyAmount));
    }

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
    public Estimate unnest(Unnest plan) {
        Estimate input = of(plan.input());
        List<ColumnEstimate> columns = new ArrayList<>(input.columns());
        double rows = input.rows();
        Certainty certainty = input.certainty();
        for (int index : plan.columns()) {
            ColumnEstimate column = index < columns.size() ? columns.get(index) : ColumnEstimate.ABSENT;
            Estimate items = column.items();
            if (items == null) {
                double count = plan.input().schema().typeAt(index).kind() == Kind.TUPLE ? 1 : USUAL_ITEMS;
                certainty = count == 1 ? certainty : certainty.and(Certainty.GUESSED);
                double bytes = Math.max(ColumnEstimate.NUMBER_BYTES, column.bytes() / count);
                items = input.withRows(count).withColumns(List.of(new ColumnEstimate(bytes)));
            }
            rows *= items.rows();
            if (index < columns.size()) {
                columns.set(index, ColumnEstimate.holding(items.withRows(1)));
            }
        }
        return input.withRows(rows).withColumns(columns).withCertainty(certainty);
    }

    @Override
    public Estimate group(Group plan) {
        Group.Side most = plan.sides().get(0);
        double groups = 0;
        Certainty certainty = Certainty.SAMPLED;
        for (Group.Side side : plan.sides()) {
            double distinct = of(side.input()).distinct(side.keys());
            most = distinct > groups ? side : most;
            groups = Math.max(groups, distinct);
            if (side.collects() || !side.keys().stream().allMatch(Constant.class::isInstance)) {
                certainty = certainty.and(of(side.input()).certainty());
            }
        }
        List<ColumnEstimate> columns = of(most.input()).columnsOf(most.keys());
        for (Group.Side side : plan.sides()) {
            Estimate input = of(side.input());
            if (side.collects()) {
                columns.add(ColumnEstimate.holding(input.withRows(groups == 0 ? 0 : input.rows() / groups)));
            }
            for (AggregateCall call : side.aggregates()) {
                columns.add(new ColumnEstimate(
                        ColumnEstimate.usualBytes(call.function().result().type())));
            }
        }
        return new Estimate(groups, columns, certainty, false);
    }

    @Override
    public Estimate join(Join plan) {
        Join.Side first = plan.sides().get(0);
        Domain keys = keysOf(first);
        List<ColumnEstimate> columns = new ArrayList<>();
        double rows = 1;
        double preserved = 0;
        Certainty certainty = Certainty.SAMPLED;
        for (Join.Side side : plan.sides()) {
            Estimate input = of(side.input());
            rows *= input.rows() * (side == first ? 1 : keys.chanceOfMatch(keysOf(side)));
            preserved = Math.max(preserved, side.preserved() ? input.rows() : 0);
            columns.addAll(input.columns());
            certainty = certainty.and(input.certainty());
        }
        Estimate joined = new Estimate(Math.max(rows, preserved), columns, certainty, false);
        return plan.schema().known() ? joined : joined.withColumns(List.of(new ColumnEstimate(joined.rowBytes())));
    }

    private Domain keysOf(Join.Side side) {
        return Estimate.domain(of(side.input()).parts(side.keys()), true);
    }

    @Override
    public Estimate sort(Sort plan) {
        return of(plan.input());
    }

    @Override
    public Estimate limit(Limit plan) {
        return plan.count() instanceof Constant constant && constant.value() instanceof Long count
                ? atMost(plan.input(), (double) count)
                : of(plan.input());
    }

    @Override
    public Estimate topN(TopN plan) {
        return atMost(plan.input(), plan.count());
    }

    private Estimate atMost(Plan plan, double rows) {
        Estimate input = of(plan);
        return input.certainty() == Certainty.UNBOUNDED
                ? input.withRows(rows).withCertainty(Certainty.GUESSED)
                : input.withRows(Math.min(input.rows(), rows));
    }

    @Override
    public Estimate groupLimit(GroupLimit plan) {
        return of(plan.input());
    }

    @Override
    public Estimate rank(Rank plan) {
        List<ColumnEstimate> columns = new ArrayList<>(of(plan.input()).columns());
        columns.add(0, new ColumnEstimate(ColumnEstimate.NUMBER_BYTES));
        return of(plan.input()).withColumns(columns);
    }

    @Override
    public Estimate window(Window plan) {
        List<ColumnEstimate> columns = new ArrayList<>(of(plan.input()).columns());
        plan.calls().forEach(call -> columns.add(new ColumnEstimate(ColumnEstimate.NUMBER_BYTES)));
        return of(plan.input()).withColumns(columns);
    }

    @Override
    public Estimate distinct(Distinct plan) {
        return of(plan.input()).withRows(of(plan.input()).distinct(Expressions.row(plan.schema())));
    }

    @Override
    public Estimate union(Union plan) {
        double rows = 0;
        Certainty certainty = Certainty.SAMPLED;
        List<Double> bytes = new ArrayList<>();
        for (Plan each : plan.inputs()) {
            Estimate input = of(each);
            rows += input.rows();
            certainty = certainty.and(input.certainty());
            for (int i = 0; i < input.columns().size(); i++) {
                if (i == bytes.size()) {
                    bytes.add(0.0);
                }
                bytes.set(
                        i, bytes.get(i) + input.rows() * input.columns().get(i).bytes());
            }
        }
        List<ColumnEstimate> columns = new ArrayList<>();
        for (double column : bytes) {
            columns.add(new ColumnEstimate(column / Math.max(1, rows)));
        }
        return new Estimate(rows, columns, certainty, false);
    }

    @Override
    public Estimate stream(Stream plan) {
        Estimate input = of(plan.input());
        return new Estimate(input.rows(), List.of(new ColumnEstimate(input.rowBytes())), Certainty.UNBOUNDED, false);
    }
}

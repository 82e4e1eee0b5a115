package trotter.engine.estimate;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import trotter.engine.job.Job;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.optimiser.Statistics;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Query;

/**
 * Estimates the rows, keys and bytes of a job's relations. Bytes are those of the columns that are read, as they are
 * held in memory. A wrong estimate costs time, but never changes a result.
 */
public final class Estimates implements Statistics {
    /** Stands for an unknown size. It is small enough that many can be added without overflow. */
    private static final long UNBOUNDED = 1_000_000_000_000_000L;

    /** A key that was measured, and hardly repeats, is known to have this many values even in a small sample. */
    private static final double LEAST_SEEN = 1000;

    /** A sample takes some hundreds of KB, so in a small heap only the last of many joined LOADs have one. */
    private static final long HEAP_PER_SAMPLE = 4 << 20;

    private final Job job;
    private final JobInputs inputs;
    private final boolean large;

    private final Set<Integer> joined = new HashSet<>();

    private final Map<Integer, MeasuredInput> measured = new HashMap<>();
    private final RelationEstimator relations;

    /** @param large whether the input is large enough to be worth measuring */
    public Estimates(Job job, Query query, JobInputs inputs, boolean large) {
        this.job = job;
        this.inputs = inputs;
        this.large = large;
        this.relations = new RelationEstimator(job, this::measured);
        Set<Plan> underJoin = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Plan> nodes = large ? query.nodes() : List.of();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Plan node = nodes.get(i);
            if (underJoin.contains(node)
                    || node instanceof Join
                    || (node instanceof Group group && group.sides().size() > 1)) {
                underJoin.addAll(node.inputs());
                if (node instanceof Load load
                        && joined.size() < Runtime.getRuntime().maxMemory() / HEAP_PER_SAMPLE) {
                    joined.add(load.id());
                }
            }
        }
    }

    /** Only the sides of a join are sampled, since nothing else gains enough from a better estimate. */
    private MeasuredInput measured(Load load) {
        MeasuredInput input = measured.get(load.id());
        if (input == null) {
            MeasuredInput.Effort effort = joined.contains(load.id())
                    ? MeasuredInput.Effort.SAMPLES
                    : large ? MeasuredInput.Effort.FOOTERS : MeasuredInput.Effort.NONE;
            input = new MeasuredInput(inputs.listed(load), inputs.sizedSplits(load), effort, job.settings());
            measured.put(load.id(), input);
        }
        return input;
    }

    /** Measures the sides of the final plan's joins. Other sizes only set numbers of tasks, and are not worth more reading. */
    public void finishSampling(Query query) {
        for (Plan node : large ? query.nodes() : List.<Plan>of()) {
            if (node instanceof Join) {
                node.inputs().forEach(relations::of);
            }
        }
        measured.values().forEach(MeasuredInput::finishSampling);
        joined.clear();
    }

    /** For deciding whether to hold a relation in memory. It is huge if the size cannot be known. */
    public long bytes(Plan plan) {
        return isBounded(plan) ? likelyBytes(plan) : UNBOUNDED;
    }

    /** For the number of partitions and tasks, which still work if there is more. */
    @Override
    public long likelyBytes(Plan plan) {
        Estimate estimate = relations.of(plan);
        // Even a row without columns takes some work.
        return (long) Math.ceil(Math.max(estimate.rows(), estimate.bytes()));
    }

    @Override
    public double rows(Plan plan) {
        return relations.of(plan).rows();
    }

    @Override
    public boolean isBounded(Plan plan) {
        return relations.of(plan).certainty() != Certainty.UNBOUNDED;
    }

    /** Whether no sample could check a relation's estimate. */
    public boolean isGuessed(Plan plan) {
        return relations.of(plan).certainty() != Certainty.SAMPLED;
    }

    @Override
    public double valueBytes(Plan plan, int column) {
        return relations
                .of(plan)
                .columnOf(new Column(column, plan.schema().typeAt(column)))
                .bytes();
    }

    @Override
    public double distinct(Plan plan, List<Expression> keys) {
        return relations.of(plan).distinct(keys);
    }

    @Override
    public boolean seemsUnique(Plan plan, List<Expression> keys) {
        return seemsToRepeatAtMost(2, plan, keys);
    }

    /** Whether a sample shows that keys have no more than so many rows each, on average. */
    public boolean seemsToRepeatAtMost(int times, Plan plan, List<Expression> keys) {
        Estimate estimate = relations.of(plan);
        Domain domain = Estimate.domain(estimate.parts(keys), false);

        return domain.likely() >= estimate.rows() / times
                && domain.least() >= Math.min(estimate.rows() / times, LEAST_SEEN);
    }

    @Override
    public double chanceOfMatch(List<Key> left, List<Key> right) {
        return domain(left).chanceOfMatch(domain(right));
    }

    private Domain domain(List<Key> parts) {
        return Estimate.domain(
                parts.stream()
                        .map(part -> new Estimate.Key(relations.of(part.plan()), part.value()))
                        .toList(),
                true);
    }

    @Override
    public boolean isFixed(Load load) {
        return !inputs.listed(load).loader().isRepeatable();
    }

    @Override
    public boolean isColumnar(Load load) {
        return measured(load).isColumnar();
    }
}

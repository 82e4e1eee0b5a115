package trotter.engine.estimate;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.expression.ExpressionCompiler;
import trotter.engine.expression.Selector;
import trotter.engine.io.Sample;
import trotter.engine.job.Job;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.language.expression.And;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Spread;
import trotter.language.optimiser.Effects;
import trotter.language.optimiser.Inlining;
import trotter.language.plan.Filter;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.RequiredColumns;
import trotter.language.source.ScriptException;

/** Measures the filters above a LOAD by running them on a sample. It neither warns nor fails, and calls no user's code. */
final class FilterSampler {
    /** How many steps may lie between a filter and its LOAD, which keeps the cost of a long script linear. */
    private static final int REACH = 16;

    /** For a columnar file that may be sorted. */
    private static final int MORE_PLACES = 4;

    private record Measured(int load, int conditions, double rows) {}

    private final Job job;
    private final Function<Load, MeasuredInput> inputs;

    /** By condition, since the optimiser copies a filter many times. */
    private final Map<Expression, Measured> known = new IdentityHashMap<>();

    FilterSampler(Job job, Function<Load, MeasuredInput> inputs) {
        this.job = job;
        this.inputs = inputs;
    }

    /** The rows of a filter whose input has this estimate. */
    Estimate estimate(Filter filter, Estimate input) {
        List<Expression> conditions = new ArrayList<>();
        Plan plan = filter;
        for (int step = 0; step < REACH && !(plan instanceof Load); step++) {
            if (plan instanceof Filter lower) {
                conditions.addAll(0, And.conjuncts(lower.condition()));
            } else if (plan instanceof Project project
                    && project.fields().stream().noneMatch(Spread.class::isInstance)) {
                conditions.replaceAll(Inlining.of(project.fields()));
            } else {
                break;
            }
            plan = plan.inputs().get(0);
        }
        boolean partly = conditions.removeIf(condition -> !Effects.isPure(condition)
                || !Expressions.scalars(List.of(condition)).isEmpty());
        if (!(plan instanceof Load load) || conditions.isEmpty()) {
            return input.afterUnknownFilter();
        }
        Measured measured = known.get(filter.condition());
        if (measured == null || measured.load() != load.id() || measured.conditions() != conditions.size()) {
            measured = new Measured(load.id(), conditions.size(), rows(load, conditions));
            known.put(filter.condition(), measured);
        }
        if (Double.isNaN(measured.rows())) {
            return input.afterUnknownFilter();
        }
        Estimate result = new Estimate(measured.rows(), input.columns(), input.certainty(), false);
        return partly ? result.afterUnknownFilter() : result;
    }

    /** How many of a LOAD's rows meet the conditions, or NaN if that cannot be measured. */
    private double rows(Load load, List<Expression> conditions) {
        SortedMap<Integer, RequiredColumns> read = new TreeMap<>();
        boolean picks = Expressions.readsOnly(And.of(conditions), column -> {
            read.put(column, RequiredColumns.WHOLE);
            return true;
        });
        Load scan = load.withRequiredColumns(picks ? new RequiredColumns(false, read) : RequiredColumns.WHOLE);
        MeasuredInput input = inputs.apply(load);
        Sample sample = input.sample(scan, 1);
        double passed = passed(sample, conditions);
        // Where neighbouring rows all pass or all fail, the input may be sorted, and other places may differ.
        if (sample != null && input.isColumnar() && (passed == 0 || passed == sample.size())) {
            sample = input.sample(scan, MORE_PLACES);
            passed = passed(sample, conditions);
        }
        if (sample == null) {
            return Double.NaN;
        }
        if (passed == 0) {
            // Either such rows are rare, or they lie together between the places. This errs as far in either case.
            passed = sample.size() >= sample.rows()
                    ? 0.5
                    : Math.sqrt((double) sample.size()
                                    / Math.max(1, sample.batches().size()))
                            / 2;
        }
        return sample.rows() * passed / Math.max(1, sample.size());
    }

    private double passed(@Nullable Sample sample, List<Expression> conditions) {
        if (sample == null) {
            return Double.NaN;
        }
        TaskContext task = TaskContext.alone(job.settings()).muted();
        try {
            Selector selector =
                    new ExpressionCompiler(job.functions(), task, id -> Batch.of(0)).selector(And.of(conditions));
            double passed = 0;
            for (Batch batch : sample.batches()) {
                passed += selector.select(batch).batch().size();
            }
            return passed;
        } catch (ScriptException failure) {
            return Double.NaN;
        } finally {
            task.resources().close();
        }
    }
}

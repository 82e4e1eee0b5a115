package trotter.session.inspect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import trotter.engine.task.Warnings;
import trotter.engine.vector.Batch;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.InList;
import trotter.language.expression.Spread;
import trotter.language.optimiser.Inlining;
import trotter.language.plan.Filter;
import trotter.language.plan.Join;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Query;
import trotter.language.plan.Sink;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.session.batch.DryRuns;

/** Finds real input rows, as few as it can quickly, among which some reach every statement. */
final class Sampler {
    private static final List<Integer> SIZES = List.of(64, 2048, 65_536);
    /** A larger sample is not tried if it would take more memory than this. */
    private static final long MOST_BYTES = 64 << 20;

    private static final int MOST_KEYS = 2048;
    private static final long MOST_SEARCHED_ROWS = 5_000_000;
    private final DryRuns trials;
    private final TappedQuery probe;
    private final List<Load> loads;
    private final Map<Integer, List<Batch>> sample = new HashMap<>();
    private List<Warnings.Warning> warnings = List.of();
    private boolean whole;

    Sampler(DryRuns trials, TappedQuery probe) {
        this.trials = trials;
        this.probe = probe;
        loads = probe.query().loads();
    }

    /** The rows by the id of their LOAD. */
    Map<Integer, List<Batch>> rows() {
        return sample;
    }

    /** Whether the sample is all the input. */
    boolean isWhole() {
        return whole;
    }

    /** Takes the sample, and gives what the probe makes of it. */
    DryRuns.Result take() {
        DryRuns.Result result = readLeading(SIZES.get(0));
        for (int round = 1;
                round < SIZES.size()
                        && !whole
                        && hasEmptyStep(result)
                        && bytes() * SIZES.get(round) / SIZES.get(round - 1) <= MOST_BYTES;
                round++) {
            result = readLeading(SIZES.get(round));
        }
        for (int step = 0; step < probe.steps().size() && !whole; step++) {
            if (probe.count(result, step) == 0 && searchFor(probe.steps().get(step))) {
                result = trials.run(probe.query(), sample);
            }
        }
        warnings.forEach(warning -> trials.warn(warning.first()));
        return result;
    }

    private boolean hasEmptyStep(DryRuns.Result result) {
        return IntStream.range(0, probe.steps().size()).anyMatch(step -> probe.count(result, step) == 0);
    }

    private long bytes() {
        return sample.values().stream()
                .flatMap(List::stream)
                .mapToLong(Batch::bytes)
                .sum();
    }

    private DryRuns.Result readLeading(int size) {
        DryRuns.Result read = trials.run(
                new Query(
                        loads.stream().map(load -> dump(load.id(), load, size)).toList()),
                Map.of());
        sample.putAll(read.rows());
        warnings = read.warnings();
        whole = read.counts().values().stream().allMatch(count -> count < size);
        return trials.run(probe.query(), sample);
    }

    private boolean searchFor(Plan step) {
        if (step instanceof Join join
                && join.sides().size() == 2
                && join.sides().get(0).keys().size() == 1) {
            return searchPartners(join.sides().get(0), join.sides().get(1))
                    || searchPartners(join.sides().get(1), join.sides().get(0));
        }
        return step instanceof Filter && search(step);
    }

    /** Looks in one side's files for keys that the other side's sample has. */
    private boolean searchPartners(Join.Side searched, Join.Side other) {
        Expression key = other.keys().get(0);
        Plan keys = new Project(
                other.input(),
                List.of(key),
                Schema.of(List.of(new Field(null, key.type()))),
                other.input().label());
        Sink sink = dump(0, keys, MOST_KEYS);
        if (key.type().kind().isComplex() || readsScalar(sink)) {
            return false;
        }
        List<Constant> values = new ArrayList<>();
        for (Batch batch : trials.run(new Query(List.of(sink)), sample).rowsOf(0)) {
            IntStream.range(0, batch.size())
                    .forEach(row -> values.add(new Constant(batch.row(row).get(0), key.type())));
        }
        return !values.isEmpty()
                && search(new Filter(
                        searched.input(),
                        new InList(searched.keys().get(0), values),
                        searched.input().label()));
    }

    /** Reads on for a while, if only filters and projections stand between a filter and its LOAD, for rows that pass. */
    private boolean search(Plan filter) {
        List<Expression> conditions = new ArrayList<>();
        Plan source = filter;
        while (source instanceof Filter || source instanceof Project) {
            if (source instanceof Filter earlier) {
                conditions.add(0, earlier.condition());
            } else if (source.expressions().stream().anyMatch(Spread.class::isInstance)) {
                return false;
            } else {
                conditions.replaceAll(Inlining.of(source.expressions()));
            }
            source = source.inputs().get(0);
        }
        if (!(source instanceof Load load)) {
            return false;
        }
        source = TappedQuery.limit(load, MOST_SEARCHED_ROWS);
        for (Expression condition : conditions) {
            source = new Filter(source, condition, filter.label());
        }
        Sink sink = dump(0, source, 1);
        List<Batch> found = readsScalar(sink)
                ? List.of()
                : trials.run(new Query(List.of(sink)), Map.of()).rowsOf(0);
        sample.merge(
                load.id(),
                found,
                (old, more) -> Stream.concat(old.stream(), more.stream()).toList());
        return !found.isEmpty();
    }

    private static boolean readsScalar(Sink sink) {
        return new Query(List.of(sink))
                .nodes().stream()
                        .anyMatch(
                                node -> !Expressions.scalars(node.expressions()).isEmpty());
    }

    private static Sink dump(int id, Plan plan, long rows) {
        return new Sink(id, TappedQuery.limit(plan, rows), new Sink.Dump(), plan.label());
    }
}

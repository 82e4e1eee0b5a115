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

/** Reads a small sample of real input rows, chosen so that every statement gets some rows. */
final class Sampler {
    private static final List<Integer> SIZES = List.of(64, 2048, 65_536);
    /** A larger sample is not tried if it would take more memory than this. */
    private static final long MOST_BYTES = 64 << 20;

    private static final int MOST_KEYS = 2048;
    private static final long MOST_SEARCHED_ROWS = 5_000_000;
    private final DryRuns dryRuns;
    private final TappedQuery tapped;
    private final List<Load> loads;
    private final Map<Integer, List<Batch>> sample = new HashMap<>();
    private List<Warnings.Warning> warnings = List.of();
    private boolean whole;

    Sampler(DryRuns dryRuns, TappedQuery tapped) {
        this.dryRuns = dryRuns;
        this.tapped = tapped;
        loads = tapped.query().loads();
    }

    /** The rows by the id of their LOAD. */
    Map<Integer, List<Batch>> rows() {
        return sample;
    }

    /** Whether the sample is all the input. */
    boolean isWhole() {
        return whole;
    }

    /** Takes the sample, and returns the query's result on it. */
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
        for (int step = 0; step < tapped.steps().size() && !whole; step++) {
            if (tapped.count(result, step) == 0 && searchFor(tapped.steps().get(step))) {
                result = dryRuns.run(tapped.query(), sample);
            }
        }
        warnings.forEach(warning -> dryRuns.warn(warning.first()));
        return result;
    }

    private boolean hasEmptyStep(DryRuns.Result result) {
        return IntStream.range(0, tapped.steps().size()).anyMatch(step -> tapped.count(result, step) == 0);
    }

    private long bytes() {
        return sample.values().stream()
                .flatMap(List::stream)
                .mapToLong(Batch::bytes)
                .sum();
    }

    private DryRuns.Result readLeading(int size) {
        DryRuns.Result read = dryRuns.run(
                new Query(
                        loads.stream().map(load -> dump(load.id(), load, size)).toList()),
                Map.of());
        sample.putAll(read.rows());
        warnings = read.warnings();
        whole = read.counts().values().stream().allMatch(count -> count < size);
        return dryRuns.run(tapped.query(), sample);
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
        for (Batch batch : dryRuns.run(new Query(List.of(sink)), sample).rowsOf(0)) {
            IntStream.range(0, batch.size())
                    .forEach(row -> values.add(new Constant(batch.row(row).get(0), key.type())));
        }
        return !values.isEmpty()
                && search(new Filter(
                        searched.input(),
                        new InList(searched.keys().get(0), values),
                        searched.input().label()));
    }

    /** Searches more of the input for rows that pass a filter, if only filters and projections lie between it and its LOAD. */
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
                : dryRuns.run(new Query(List.of(sink)), Map.of()).rowsOf(0);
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

package trotter.engine.builtin.aggregate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.cast.NumberCasts;
import trotter.engine.function.RunningAccumulator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;

/**
 * SUM and AVG of bigintegers and bigdecimals. While all values come unboxed with one scale, it adds their counts, and boxes
 * only what overflows.
 */
final class BigTotals implements RunningAccumulator {
    private static final int BYTES_PER_BOX = 88;

    private final CallSite site;
    private final Kind kind;
    private final boolean average;

    /** Each group's unboxed total and then its number of values, side by side so that a row costs one cache miss. */
    private long[] states = {};

    /** That of the unboxed totals. It is null before the first values, and once all totals are boxed. */
    private @Nullable Unit unit;

    /** The rest of each group's total. It stays empty until it is needed. */
    private @Nullable BigDecimal[] boxes = {};

    BigTotals(CallSite site, Kind kind, boolean average) {
        this.site = site;
        this.kind = kind;
        this.average = average;
    }

    @Override
    public void add(Batch rows, int[] groups, int groupCount) {
        addAll(NumberCasts.unboxedIfOneScale(site.values(rows.column(0), kind)), groups, groupCount);
    }

    @Override
    public void merge(Vector partial, int[] groups, int groupCount) {
        if (VectorBuilder.unboxed(partial) instanceof TupleVector pairs) {
            Vector totals = pairs.fields().column(0);
            addAll(totals, groups, groupCount);
            long[] counts = site.numbers(pairs.fields().column(1), Kind.LONG).values();
            for (int row = 0; row < totals.size(); row++) {
                // Each partial total has been counted as one value, so add the rest of its count.
                states[2 * groups[row] + 1] += totals.isNull(row) ? 0 : counts[row] - 1;
            }
        }
    }

    @Override
    public void combine(int from, int into) {
        if (from < boxes.length && boxes[from] != null) {
            addBox(into, boxes[from]);
        }
        if (unit != null) {
            addCount(states, into, states[2 * from], unit);
        }
        states[2 * into + 1] += states[2 * from + 1];
    }

    @Override
    public Vector states(int groupCount) {
        Vector totals = totals(groupCount);
        return new TupleVector(
                Batch.of(groupCount, totals, new NumberVector(Kind.LONG, groupCount, every(1, groupCount), null)),
                null);
    }

    @Override
    public Vector results(int groupCount) {
        Vector totals = totals(groupCount);
        if (!average && kind == Kind.BIGDECIMAL) {
            return totals;
        }
        @Nullable Object[] results = new Object[groupCount];
        for (int group = 0; group < groupCount; group++) {
            if (totals.get(group) instanceof BigDecimal total) {
                results[group] = average
                        ? total.divide(BigDecimal.valueOf(states[2 * group + 1]), MathContext.DECIMAL128)
                        : total.toBigInteger();
            }
        }
        return new ObjectVector(groupCount, results);
    }

    @Override
    public boolean hasSmallStates() {
        return true;
    }

    @Override
    public long bytes() {
        return (long) Long.BYTES * states.length + (long) BYTES_PER_BOX * boxes.length;
    }

    private void addAll(Vector values, int[] groups, int groupCount) {
        states = StateArrays.atLeast(states, 2 * groupCount);
        if (values instanceof FixedPointVector fixed
                && (unit == null ? boxes.length == 0 : unit.equals(fixed.unit()))) {
            unit = fixed.unit();
            addCounts(fixed.counts().values(), fixed.counts().nulls(), fixed.size(), groups, fixed.unit());
            return;
        }
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            if (value != null) {
                boxAll();
                addBox(groups[row], value instanceof BigInteger whole ? new BigDecimal(whole) : value);
                states[2 * groups[row] + 1]++;
            }
        }
    }

    private void addCounts(long[] counts, boolean @Nullable [] nulls, int size, int[] groups, Unit counted) {
        long[] totals = states;
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                addCount(totals, groups[row], counts[row], counted);
                totals[2 * groups[row] + 1]++;
            }
        }
    }

    private void addCount(long[] totals, int group, long count, Unit counted) {
        long before = totals[2 * group];
        long sum = before + count;
        if (((before ^ sum) & (count ^ sum)) < 0) {
            addBox(group, counted.box(before));
            sum = count;
        }
        totals[2 * group] = sum;
    }

    private void addBox(int group, Object value) {
        boxes = StateArrays.atLeast(boxes, group + 1);
        boxes[group] = Objects.requireNonNullElse(boxes[group], BigDecimal.ZERO).add((BigDecimal) value);
    }

    private void boxAll() {
        for (int at = 0; unit != null && at < states.length; at += 2) {
            if (states[at + 1] > 0) {
                addBox(at / 2, unit.box(states[at]));
            }
        }
        unit = null;
    }

    private Vector totals(int groupCount) {
        states = StateArrays.atLeast(states, 2 * groupCount);
        if (unit == null || boxes.length > 0) {
            boxAll();
            return new ObjectVector(groupCount, StateArrays.atLeast(boxes, groupCount));
        }
        boolean[] nulls = new boolean[groupCount];
        for (int group = 0; group < groupCount; group++) {
            nulls[group] = states[2 * group + 1] == 0;
        }
        return FixedPointVector.of(unit, groupCount, every(0, groupCount), nulls);
    }

    /** One of the two longs of each group. */
    private long[] every(int part, int groupCount) {
        long[] parts = new long[groupCount];
        for (int group = 0; group < groupCount; group++) {
            parts[group] = states[2 * group + part];
        }
        return parts;
    }
}

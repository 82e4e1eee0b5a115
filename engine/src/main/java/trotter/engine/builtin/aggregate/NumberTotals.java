package trotter.engine.builtin.aggregate;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.function.Accumulator;
import trotter.engine.function.RunningAccumulator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;

/** SUM and AVG, in longs for whole numbers and in doubles for the rest. */
final class NumberTotals implements RunningAccumulator {
    private final CallSite site;
    private final Kind input;
    private final Kind total;
    private final boolean average;
    /** Each group's total and then its count, side by side so that a row costs one cache miss. */
    private long[] states = {};

    /** How often each group's total of longs has wrapped around, upward less downward. */
    private long[] wraps = {};

    /** Another SUM or AVG of the same values, whose totals and counts are used here. */
    private @Nullable NumberTotals source;

    NumberTotals(CallSite site, Kind kind, boolean average) {
        this.site = site;
        this.input = kind == Kind.BYTEARRAY ? Kind.DOUBLE : kind;
        this.total = kind == Kind.INT || kind == Kind.LONG ? Kind.LONG : Kind.DOUBLE;
        this.average = average;
    }

    @Override
    public void add(Batch rows, int[] groups, int groupCount) {
        // This also reports text that is no number, which SUM and AVG do differently.
        NumberVector numbers =
                average ? site.readableNumbers(rows.column(0), input) : site.numbers(rows.column(0), input);
        if (source == null) {
            addAll(numbers, groups, groupCount);
        } else {
            states = source.states;
            wraps = source.wraps;
        }
    }

    @Override
    public void shareWith(Accumulator other) {
        source = other instanceof NumberTotals totals && totals.input == input ? totals : null;
    }

    @Override
    public void merge(Vector partial, int[] groups, int groupCount) {
        if (!average) {
            addTotals(partial, groups, groupCount);
        } else if (VectorBuilder.unboxed(partial) instanceof TupleVector pairs) {
            Vector totals = pairs.fields().column(0);
            addTotals(totals, groups, groupCount);
            long[] counts = site.numbers(pairs.fields().column(1), Kind.LONG).values();
            for (int row = 0; row < totals.size(); row++) {
                // Each partial total has been counted as one value, so add the rest of its count.
                states[2 * groups[row] + 1] += totals.isNull(row) ? 0 : counts[row] - 1;
            }
        }
    }

    @Override
    public void combine(int from, int into) {
        if (total == Kind.LONG) {
            addLong(states, into, states[2 * from]);
            wrapped(into, from < wraps.length ? wraps[from] : 0);
        } else {
            addDouble(states, into, states[2 * from]);
        }
        states[2 * into + 1] += states[2 * from + 1];
    }

    @Override
    public Vector states(int groupCount) {
        Vector totals = exactTotals(groupCount);
        if (!average) {
            return totals;
        }
        long[] counts = new long[groupCount];
        for (int group = 0; group < groupCount; group++) {
            counts[group] = states[2 * group + 1];
        }
        return new TupleVector(
                Batch.of(groupCount, totals, new NumberVector(Kind.LONG, groupCount, counts, null)), null);
    }

    @Override
    public Vector results(int groupCount) {
        if (!average) {
            return exactTotals(groupCount);
        }
        NumberVector totals = totals(groupCount);
        long[] means = new long[groupCount];
        for (int group = 0; group < groupCount; group++) {
            double sum = total == Kind.LONG ? (double) totals.values()[group] : totals.doubleAt(group);
            sum += group < wraps.length ? 0x1p64 * (double) wraps[group] : 0;
            means[group] = Double.doubleToRawLongBits(sum / (double) states[2 * group + 1]);
        }
        return new NumberVector(Kind.DOUBLE, groupCount, means, totals.nulls());
    }

    @Override
    public boolean hasSmallStates() {
        return true;
    }

    @Override
    public long bytes() {
        return source != null && states == source.states ? 0 : Long.BYTES * ((long) states.length + wraps.length);
    }

    /** Adds what {@link #exactTotals} gave. */
    private void addTotals(Vector totals, int[] groups, int groupCount) {
        Vector narrow = totals;
        if (totals instanceof ObjectVector boxes) {
            @Nullable Object[] values = Arrays.copyOf(boxes.values(), boxes.size());
            for (int row = 0; row < values.length; row++) {
                if (values[row] instanceof BigInteger exact) {
                    values[row] = exact.longValue();
                    wrapped(
                            groups[row],
                            exact.subtract(BigInteger.valueOf(exact.longValue()))
                                    .shiftRight(Long.SIZE)
                                    .longValue());
                }
            }
            narrow = new ObjectVector(values.length, values);
        }
        addAll(site.numbers(narrow, total), groups, groupCount);
    }

    /** A total that does not fit in a long is a biginteger, as {@code Binding.isLongSum} explains. */
    private Vector exactTotals(int groupCount) {
        NumberVector totals = totals(groupCount);
        if (wraps.length == 0) {
            return totals;
        }
        VectorBuilder exact = new VectorBuilder(groupCount);
        for (int group = 0; group < groupCount; group++) {
            exact.add(
                    group < wraps.length && wraps[group] != 0
                            ? BigInteger.valueOf(wraps[group])
                                    .shiftLeft(Long.SIZE)
                                    .add(BigInteger.valueOf(totals.values()[group]))
                            : totals.get(group));
        }
        return exact.build();
    }

    private void addAll(NumberVector numbers, int[] groups, int groupCount) {
        states = StateArrays.atLeast(states, 2 * groupCount);
        if (total == Kind.LONG) {
            addLongs(numbers.values(), numbers.nulls(), numbers.size(), groups, states);
        } else {
            addDoubles(numbers.values(), numbers.nulls(), numbers.size(), groups, states);
        }
    }

    private void addLongs(long[] values, boolean @Nullable [] nulls, int size, int[] groups, long[] states) {
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                addLong(states, groups[row], values[row]);
                states[2 * groups[row] + 1]++;
            }
        }
    }

    private void addLong(long[] states, int group, long value) {
        long before = states[2 * group];
        long sum = before + value;
        if (((before ^ sum) & (value ^ sum)) < 0) {
            wrapped(group, sum < 0 ? 1 : -1);
        }
        states[2 * group] = sum;
    }

    private static void addDoubles(long[] values, boolean @Nullable [] nulls, int size, int[] groups, long[] states) {
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                addDouble(states, groups[row], values[row]);
                states[2 * groups[row] + 1]++;
            }
        }
    }

    private static void addDouble(long[] states, int group, long bits) {
        states[2 * group] =
                Double.doubleToRawLongBits(Double.longBitsToDouble(states[2 * group]) + Double.longBitsToDouble(bits));
    }

    private void wrapped(int group, long times) {
        if (times != 0) {
            wraps = StateArrays.atLeast(wraps, group + 1);
            wraps[group] += times;
        }
    }

    private NumberVector totals(int groupCount) {
        states = StateArrays.atLeast(states, 2 * groupCount);
        long[] totals = new long[groupCount];
        boolean[] nulls = new boolean[groupCount];

        return new NumberVector(total, groupCount, totals, copyTotals(states, totals, nulls) ? nulls : null);
    }

    /** Returns whether any group has no values. */
    private static boolean copyTotals(long[] states, long[] totals, boolean[] nulls) {
        long signs = 0;
        for (int group = 0; group < totals.length; group++) {
            totals[group] = states[2 * group];
            nulls[group] = states[2 * group + 1] == 0;
            signs |= states[2 * group + 1] - 1;
        }
        return signs < 0;
    }
}

package trotter.engine.builtin.aggregate;

import static trotter.generator.Form.Reads.FIRST_FIELD;

import trotter.engine.builtin.call.CallSite;
import trotter.engine.function.Accumulator;
import trotter.engine.function.RunningAccumulator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.type.Kind;

/**
 * VARIANCE and STDDEV. A state is a count, a mean and the sum of squared distances from that mean, combined by Chan's
 * formula. A plain sum of squares would lose every digit on large values that lie close together.
 */
final class Moments implements RunningAccumulator {
    private static final int COUNT = 0;
    private static final int MEAN = 1;
    private static final int SQUARES = 2;
    private static final int PARTS = 3;

    private final CallSite site;
    private final boolean root;
    private double[] states = {};

    private Moments(CallSite site, boolean root) {
        this.site = site;
        this.root = root;
    }

    @Builtin(
            name = "VARIANCE",
            addition = true,
            forms = {
                @Form(takes = "{(int)} values", reads = FIRST_FIELD),
                @Form(takes = "{(long)} values", reads = FIRST_FIELD),
                @Form(takes = "{(float)} values", reads = FIRST_FIELD),
                @Form(takes = "{(double)} values", reads = FIRST_FIELD),
                @Form(takes = "{(biginteger)} values", reads = FIRST_FIELD),
                @Form(takes = "{(bigdecimal)} values", reads = FIRST_FIELD),
                @Form(takes = "{(bytearray)} values", mayFail = true, reads = FIRST_FIELD)
            },
            returns = "double",
            doc =
                    "The variance of a sample, which divides by one less than the count. Nulls are left out, and fewer than two values give null. Untyped values are read as for AVG.",
            example = "VARIANCE({(1), (2), (6)})",
            gives = "7.0")
    static Accumulator variance(CallSite site) {
        return new Moments(site, false);
    }

    @Builtin(
            name = "STDDEV",
            addition = true,
            forms = {
                @Form(takes = "{(int)} values", reads = FIRST_FIELD),
                @Form(takes = "{(long)} values", reads = FIRST_FIELD),
                @Form(takes = "{(float)} values", reads = FIRST_FIELD),
                @Form(takes = "{(double)} values", reads = FIRST_FIELD),
                @Form(takes = "{(biginteger)} values", reads = FIRST_FIELD),
                @Form(takes = "{(bigdecimal)} values", reads = FIRST_FIELD),
                @Form(takes = "{(bytearray)} values", mayFail = true, reads = FIRST_FIELD)
            },
            returns = "double",
            doc = "The standard deviation of a sample: the square root of VARIANCE.",
            example = "STDDEV({(2), (4), (6)})",
            gives = "2.0")
    static Accumulator deviation(CallSite site) {
        return new Moments(site, true);
    }

    @Override
    public void add(Batch rows, int[] groups, int groupCount) {
        states = StateArrays.atLeast(states, PARTS * groupCount);
        NumberVector values = site.readableNumbers(rows.column(0), Kind.DOUBLE);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                add(groups[row], 1, values.doubleAt(row), 0);
            }
        }
    }

    @Override
    public void merge(Vector partial, int[] groups, int groupCount) {
        states = StateArrays.atLeast(states, PARTS * groupCount);
        if (VectorBuilder.unboxed(partial) instanceof TupleVector parts) {
            NumberVector counts = site.numbers(parts.fields().column(COUNT), Kind.DOUBLE);
            NumberVector means = site.numbers(parts.fields().column(MEAN), Kind.DOUBLE);
            NumberVector squares = site.numbers(parts.fields().column(SQUARES), Kind.DOUBLE);
            for (int row = 0; row < parts.size(); row++) {
                add(
                        groups[row],
                        counts.isNull(row) ? 0 : counts.doubleAt(row),
                        means.doubleAt(row),
                        squares.doubleAt(row));
            }
        }
    }

    @Override
    public void combine(int from, int into) {
        add(into, states[PARTS * from + COUNT], states[PARTS * from + MEAN], states[PARTS * from + SQUARES]);
    }

    private void add(int group, double count, double mean, double squares) {
        if (count > 0) {
            int at = PARTS * group;
            double before = states[at + COUNT];
            double distance = mean - states[at + MEAN];
            double step = distance * count / (before + count);
            states[at + COUNT] = before + count;
            states[at + MEAN] = before == 0 ? mean : states[at + MEAN] + step;
            states[at + SQUARES] += squares + before * distance * step;
        }
    }

    @Override
    public Vector states(int groupCount) {
        states = StateArrays.atLeast(states, PARTS * groupCount);
        Vector[] parts = new Vector[PARTS];
        for (int part = 0; part < PARTS; part++) {
            long[] bits = new long[groupCount];
            for (int group = 0; group < groupCount; group++) {
                bits[group] = Double.doubleToRawLongBits(states[PARTS * group + part]);
            }
            parts[part] = new NumberVector(Kind.DOUBLE, groupCount, bits, null);
        }
        return new TupleVector(Batch.of(groupCount, parts), null);
    }

    @Override
    public Vector results(int groupCount) {
        states = StateArrays.atLeast(states, PARTS * groupCount);
        long[] bits = new long[groupCount];
        boolean[] nulls = new boolean[groupCount];
        for (int group = 0; group < groupCount; group++) {
            double count = states[PARTS * group + COUNT];
            double variance = states[PARTS * group + SQUARES] / (count - 1);
            bits[group] = Double.doubleToRawLongBits(root ? Math.sqrt(variance) : variance);
            nulls[group] = count < 2;
        }
        return new NumberVector(Kind.DOUBLE, groupCount, bits, nulls);
    }

    @Override
    public boolean hasSmallStates() {
        return true;
    }

    @Override
    public long bytes() {
        return (long) Double.BYTES * states.length;
    }
}

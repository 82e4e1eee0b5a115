package trotter.engine.builtin.aggregate;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.key.Direction;
import trotter.engine.memory.SpillFile;
import trotter.engine.spill.KeyRanges;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;

/** MEDIAN and QUANTILE, which need all of a bag's values. A bag on disk is sorted on disk. */
final class Quantiles {
    private static final int SORTED_KEYS = 16;
    private static final int MOST_ROUNDS = 48;

    private Quantiles() {}

    @Builtin(
            name = "MEDIAN",
            addition = true,
            forms = {
                @Form(takes = "{(int)} values"),
                @Form(takes = "{(long)} values"),
                @Form(takes = "{(float)} values"),
                @Form(takes = "{(double)} values"),
                @Form(takes = "{(biginteger)} values"),
                @Form(takes = "{(bigdecimal)} values"),
                @Form(takes = "{(bytearray)} values", mayFail = true)
            },
            returns = "double",
            doc = "The middle value, or the mean of the two in the middle. It is QUANTILE at 0.5.",
            example = "MEDIAN({(1), (2), (4), (50)})",
            gives = "3.0")
    static Vector median(Batch arguments, CallSite site) {
        return quantiles(arguments, null, site);
    }

    @Builtin(
            name = "QUANTILE",
            addition = true,
            forms = {
                @Form(takes = "{(int)} values, double fraction"),
                @Form(takes = "{(long)} values, double fraction"),
                @Form(takes = "{(float)} values, double fraction"),
                @Form(takes = "{(double)} values, double fraction"),
                @Form(takes = "{(biginteger)} values, double fraction"),
                @Form(takes = "{(bigdecimal)} values, double fraction"),
                @Form(takes = "{(bytearray)} values, double fraction")
            },
            returns = "double",
            mayFail = true,
            doc =
                    "The value below which a fraction of the values lie, so 0.9 gives the 90th percentile. It is exact for a bag of any size, and interpolates between two neighbours. Nulls are left out, and NaN is the greatest value. Untyped values are read as for AVG.",
            example = "QUANTILE({(10), (20), (30)}, 0.25)",
            gives = "15.0")
    static Vector quantile(Batch arguments, CallSite site) {
        return quantiles(arguments, site.numbers(arguments.column(1), Kind.DOUBLE), site);
    }

    private static Vector quantiles(Batch arguments, @Nullable NumberVector fractions, CallSite site) {
        Vector column = arguments.column(0);
        VectorBuilder results = new VectorBuilder(column.size());
        BagVector bags = LargeBag.isIn(column) ? null : site.bags(column).compact();
        NumberVector values = bags == null ? null : doubles(bags.rows(), site);
        for (int row = 0; row < column.size(); row++) {
            if (fractions != null && fractions.isNull(row)) {
                results.addNulls(1);
                continue;
            }
            double fraction = fractions == null ? 0.5 : fractions.doubleAt(row);
            if (!(fraction >= 0 && fraction <= 1)) {
                throw Diagnostic.error("QUANTILE needs a fraction from 0 to 1, but got " + fraction, site.span())
                        .withLabel("for the 90th percentile, write 0.9")
                        .exception();
            }
            if (bags != null && values != null) {
                results.add(inMemory(values, bags.starts()[row], bags.lengths()[row], fraction));
            } else if (column.get(row) instanceof LargeBag bag) {
                results.add(onDisk(bag, fraction, site));
            } else {
                Batch rows = site.bags(column.gather(new int[] {row}, 1)).rowsOf(0);
                results.add(inMemory(doubles(rows, site), 0, rows.size(), fraction));
            }
        }
        return results.build();
    }

    private static NumberVector doubles(Batch rows, CallSite site) {
        return site.readableNumbers(rows.column(0), Kind.DOUBLE);
    }

    private static @Nullable Double inMemory(NumberVector values, int start, int length, double fraction) {
        long[] keys = new long[length];
        int count = 0;
        for (int row = start; row < start + length; row++) {
            keys[count] = NumberVector.ordered(Double.doubleToLongBits(values.doubleAt(row)));
            count += values.isNull(row) ? 0 : 1;
        }
        if (count == 0) {
            return null;
        }
        double rank = fraction * (count - 1);
        int lower = (int) rank;
        select(keys, count, lower);
        long next = keys[count - 1];
        for (int i = lower + 1; i < count; i++) {
            next = Math.min(next, keys[i]);
        }
        return between(valueOf(keys[lower]), valueOf(next), rank);
    }

    private static double valueOf(long key) {
        return Double.longBitsToDouble(NumberVector.ordered(key));
    }

    /** Quickselect: gives a place the key that sorting would, with none that is smaller after it. */
    private static void select(long[] keys, int count, int place) {
        int first = 0;
        int last = count - 1;
        // What is left after too many unlucky pivots is sorted, so that no input takes quadratic time.
        for (int round = 0; round < MOST_ROUNDS && last - first > SORTED_KEYS; round++) {
            long pivot = keys[(first + last) >>> 1];
            int left = first;
            int right = last;
            while (left <= right) {
                if (keys[left] < pivot) {
                    left++;
                } else if (keys[right] > pivot) {
                    right--;
                } else {
                    long swapped = keys[left];
                    keys[left++] = keys[right];
                    keys[right--] = swapped;
                }
            }
            first = place > right ? Math.min(left, place) : first;
            last = place < left ? Math.max(right, place) : last;
        }
        Arrays.sort(keys, first, last + 1);
    }

    private static @Nullable Double onDisk(LargeBag bag, double fraction, CallSite site) {
        Spiller spiller = site.task().spiller();
        try (SpillFile file = spiller.newFile()) {
            SpilledBatches present = new SpilledBatches(file);
            for (Batch rows : bag.batches()) {
                NumberVector values = doubles(rows, site);
                int[] kept = Rows.range(0, rows.size());
                int count = Rows.withoutNulls(values.nulls(), kept, kept.length);
                present.add(Batch.of(count, values.gather(kept, count)));
            }
            if (present.rows() == 0) {
                return null;
            }
            double rank = fraction * (double) (present.rows() - 1);
            long[] wanted = {(long) rank, (long) Math.ceil(rank)};
            double[] found = new double[wanted.length];
            new KeyRanges(List.of(UnaryOperator.identity()), List.of(Direction.ASCENDING), spiller)
                    .sort(present, site.task().batchRows(), sorted -> {
                        for (int i = 0; i < wanted.length; i++) {
                            if (wanted[i] >= 0 && wanted[i] < sorted.size()) {
                                found[i] = doubles(sorted, site).doubleAt((int) wanted[i]);
                            }
                            wanted[i] -= sorted.size();
                        }
                        return wanted[1] >= 0;
                    });
            return between(found[0], found[1], rank);
        }
    }

    /** Interpolates by the part of the rank after its point. The second form copes with infinite values. */
    private static double between(double lower, double upper, double rank) {
        double share = rank - Math.floor(rank);
        if (share == 0) {
            return lower;
        }
        return Double.isFinite(upper - lower) ? lower + share * (upper - lower) : (1 - share) * lower + share * upper;
    }
}

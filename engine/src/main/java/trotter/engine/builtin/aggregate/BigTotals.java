package trotter.engine.builtin.aggregate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.function.Accumulator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.value.Tuple;

/** SUM and AVG of bigintegers and bigdecimals. */
final class BigTotals implements Accumulator {
    private static final int BYTES_PER_GROUP = 96;

    private final CallSite site;
    private final Kind kind;
    private final boolean average;
    private @Nullable BigDecimal[] totals = {};
    private long[] counts = {};

    BigTotals(CallSite site, Kind kind, boolean average) {
        this.site = site;
        this.kind = kind;
        this.average = average;
    }

    @Override
    public void add(Batch rows, int[] groups, int groupCount) {
        grow(groupCount);
        Vector values = site.values(rows.column(0), kind);
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            add(groups[row], value instanceof BigInteger whole ? new BigDecimal(whole) : value, 1);
        }
    }

    @Override
    public void merge(Vector states, int[] groups, int groupCount) {
        grow(groupCount);
        for (int row = 0; row < states.size(); row++) {
            if (states.get(row) instanceof Tuple pair && pair.get(1) instanceof Long count) {
                add(groups[row], pair.get(0), count);
            }
        }
    }

    @Override
    public Vector states(int groupCount) {
        grow(groupCount);
        return new TupleVector(
                Batch.of(
                        groupCount,
                        new ObjectVector(groupCount, totals),
                        new NumberVector(Kind.LONG, groupCount, counts, null)),
                null);
    }

    @Override
    public Vector results(int groupCount) {
        grow(groupCount);
        @Nullable Object[] results = new Object[groupCount];
        for (int group = 0; group < groupCount; group++) {
            BigDecimal total = totals[group];
            if (total != null && average) {
                results[group] = total.divide(BigDecimal.valueOf(counts[group]), MathContext.DECIMAL128);
            } else if (total != null) {
                results[group] = kind == Kind.BIGINTEGER ? total.toBigInteger() : total;
            }
        }
        return new ObjectVector(groupCount, results);
    }

    @Override
    public long bytes() {
        return (long) BYTES_PER_GROUP * totals.length;
    }

    private void add(int group, @Nullable Object value, long count) {
        if (value instanceof BigDecimal number) {
            totals[group] =
                    Objects.requireNonNullElse(totals[group], BigDecimal.ZERO).add(number);
            counts[group] += count;
        }
    }

    private void grow(int groupCount) {
        totals = StateArrays.atLeast(totals, groupCount);
        counts = StateArrays.atLeast(counts, groupCount);
    }
}

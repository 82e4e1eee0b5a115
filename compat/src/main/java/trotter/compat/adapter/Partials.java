package trotter.compat.adapter;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataType;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;

/**
 * The three stages of a built-in aggregate. Users combine them with stages of their own, so a partial result has the form
 * that they expect: the result so far, or for an average the total and the count.
 */
public final class Partials {
    private final BuiltinCall whole;
    private final BuiltinCall part;
    private final BuiltinCall merger;
    private final BuiltinCall counter = BuiltinCall.onBags("COUNT");
    private final BuiltinCall countMerger = BuiltinCall.onBags("LongSum");
    private final boolean isAverage;
    private final boolean isCount;

    public Partials(String name, String mergerName) {
        isAverage = name.endsWith("Avg") || name.equals("AVG");
        isCount = name.startsWith("COUNT");
        whole = BuiltinCall.onBags(name);
        part = BuiltinCall.onBags(name.replace("Avg", "Sum").replace("AVG", "SUM"));
        merger = BuiltinCall.onBags(mergerName);
    }

    BuiltinCall whole() {
        return whole;
    }

    /** The partial result of a bag of rows. */
    public Tuple start(Tuple input) throws IOException {
        Tuple partial = tuple(part.apply(input));
        if (isAverage) {
            partial.append(counter.apply(input));
        }
        return partial;
    }

    /** The partial result of a bag of partial results. */
    public Tuple merge(Tuple input) throws IOException {
        Object merged = merger.apply(input);
        Tuple partial = tuple(isCount && merged == null ? Long.valueOf(0) : merged);
        if (isAverage) {
            DataBag counts = new DefaultDataBag();
            for (Tuple earlier : Objects.requireNonNull(DataType.toBag(input.get(0)))) {
                counts.add(tuple(earlier.get(1)));
            }
            partial.append(countMerger.apply(tuple(counts)));
        }
        return partial;
    }

    public @Nullable Object finish(Tuple input) throws IOException {
        Tuple partial = merge(input);
        if (!isAverage || !(partial.get(0) instanceof Number total) || !(partial.get(1) instanceof Long count)) {
            return partial.get(0);
        }
        return total instanceof Long || total instanceof Double
                ? (Object) (total.doubleValue() / count)
                : new BigDecimal(total.toString()).divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
    }

    /** One of a bag's partial results, with the rows of them all in the bag at a position. Null if there are none. */
    public static @Nullable Tuple joinBags(Tuple input, int position) throws IOException {
        Tuple joined = null;
        DataBag rows = new DefaultDataBag();
        for (Tuple partial : Objects.requireNonNull(DataType.toBag(input.get(0)))) {
            if (partial != null && partial.size() > position && partial.get(position) instanceof DataBag some) {
                rows.addAll(some);
                joined = TupleFactory.getInstance().newTuple(partial.getAll());
                joined.set(position, rows);
            }
        }
        return joined;
    }

    private static Tuple tuple(@Nullable Object onlyField) {
        return TupleFactory.getInstance().newTuple(onlyField);
    }
}

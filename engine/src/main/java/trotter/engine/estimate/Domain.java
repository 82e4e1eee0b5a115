package trotter.engine.estimate;

import java.util.HashMap;
import java.util.Map;
import trotter.engine.io.Sample;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;

/**
 * How many different values a key has where it comes from, before any filter or join drops rows. A sample cannot tell
 * that exactly, so there are bounds.
 *
 * @param likely equal to {@code most} if nothing shows that values repeat
 */
record Domain(double least, double likely, double most) {
    static final Domain ONE = new Domain(1, 1, 1);

    /** The domain of a key of which nothing is known. */
    static Domain atMost(double rows) {
        return new Domain(1, rows, rows);
    }

    /**
     * Measures a column. Equal neighbours count once, since they show how the rows are ordered and not how rare a
     * value is.
     */
    static Domain of(Sample sample, int column) {
        Map<Object, Integer> runs = new HashMap<>();
        long lowest = Long.MAX_VALUE;
        long highest = Long.MIN_VALUE;
        int descents = 0;
        for (Batch batch : sample.batches()) {
            Vector values = batch.column(column);
            Object previous = null;
            for (int row = 0; row < batch.size(); row++) {
                Object value = values.get(row);
                if (value != null && !value.equals(previous)) {
                    runs.put(value, runs.getOrDefault(value, 0) + 1);
                    if (value instanceof Integer || value instanceof Long) {
                        long number = ((Number) value).longValue();
                        lowest = Math.min(lowest, number);
                        highest = Math.max(highest, number);
                        descents += previous instanceof Number before && before.longValue() > number ? 1 : 0;
                    }
                    previous = value;
                }
            }
        }
        int once = 0;
        int twice = 0;
        for (int count : runs.values()) {
            once += count == 1 ? 1 : 0;
            twice += count == 2 ? 1 : 0;
        }
        // At most, each value that was seen once stands for as many values as a sampled row stands for rows.
        double scale = Math.max(1, sample.rows() / Math.max(1, sample.size()));
        double most = Math.max(1, runs.size() + once * (scale - 1));
        // There are no more whole numbers than fit their range. Unsorted ones show nearly all of it, and sorted ones
        // half of it or more, if they come from several places.
        boolean unsorted = descents > runs.size() / 16;
        if (lowest <= highest && (unsorted || sample.batches().size() > 1)) {
            most = Math.min(most, ((double) highest - lowest + 1) * (unsorted ? 1 : 2));
        }
        // Chao's lower bound, with one standard deviation more of pairs than were seen.
        double least = Math.min(most, Math.max(1, runs.size() + once / 2.0 * once / (twice + Math.sqrt(twice) + 1)));
        return new Domain(least, once == runs.size() ? most : Math.sqrt(least * most), most);
    }

    /** The domain of this key together with one from another input. */
    Domain times(Domain other) {
        return new Domain(least * other.least, likely * other.likely, most * other.most);
    }

    /** The domain of this key together with another of the same input, which may depend on it. */
    Domain beside(Domain other, double rows) {
        return new Domain(Math.max(least, other.least), likely * other.likely, most * other.most).within(rows);
    }

    Domain within(double rows) {
        return new Domain(Math.min(rows, least), Math.min(rows, likely), Math.min(rows, most));
    }

    /**
     * The chance that a row with this key matches a row with the other. The side with more values decides, as far as
     * they were seen. Beyond that both are taken to draw on the same values, as a key and a reference to it do.
     */
    double chanceOfMatch(Domain other) {
        boolean keyed = likely == most || other.likely == other.most;
        double shared = keyed ? Math.min(most, other.most) : Math.min(likely, other.likely);
        return 1 / Math.max(Math.max(1, shared), Math.max(least, other.least));
    }
}

package trotter.engine.vector;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the keys of each map unique. */
public final class MapKeys {
    /** Up to this many keys, comparing each with each beats hashing them. */
    private static final int FEW = 16;

    private MapKeys() {}

    /**
     * Maps in which the last value of a repeated key counts.
     *
     * @param pairs compact bags of keys and values
     * @param keys those keys as chararrays
     */
    public static MapVector keepingLast(BagVector pairs, BytesVector keys) {
        Batch rows = pairs.rows();
        int[] kept = new int[rows.size()];
        int[] lengths = new int[pairs.size()];
        int count = 0;
        for (int map = 0; map < lengths.length; map++) {
            lengths[map] = keepLast(keys, pairs.starts()[map], pairs.starts()[map] + pairs.lengths()[map], kept, count);
            count += lengths[map];
        }
        Batch entries = Batch.of(rows.size(), keys, rows.column(1));
        return new MapVector(BagVector.consecutive(
                lengths.length, count == rows.size() ? entries : entries.gather(kept, count), lengths, pairs.nulls()));
    }

    /** Lists the last row of each key from {@code kept[at]} on, and returns how many there are. */
    private static int keepLast(BytesVector keys, int from, int to, int[] kept, int at) {
        int end = at;
        Map<@Nullable Object, Integer> places = to - from > FEW ? new HashMap<>() : null;
        for (int row = from; row < to; row++) {
            int place = at;
            if (places != null) {
                place = Objects.requireNonNullElse(places.putIfAbsent(keys.get(row), end), end);
            } else {
                while (place < end && !sameKey(keys, kept[place], row)) {
                    place++;
                }
            }
            kept[place] = row;
            end = Math.max(end, place + 1);
        }
        return end - at;
    }

    private static boolean sameKey(BytesVector keys, int one, int other) {
        int[] starts = keys.starts();
        int length = keys.lengths()[one];
        return keys.isNull(one) == keys.isNull(other)
                && length == keys.lengths()[other]
                && Words.equal(keys.data(), starts[one], keys.data(), starts[other], length);
    }
}

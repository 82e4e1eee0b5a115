package trotter.engine.builtin.collection;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/** Turns bags of keys and values into maps. */
final class MapEntries {
    /** Up to this many keys, comparing each with each beats hashing them. */
    private static final int FEW = 16;

    private MapEntries() {}

    static Vector toMaps(BagVector bags, CallSite site) {
        BagVector pairs = bags.compact();
        Batch rows = pairs.rows();
        for (int row = 0; row < rows.size(); row++) {
            if (rows.width(row) != 2) {
                throw site.wrongValue(rows.row(row), "pairs of a key and a value");
            }
        }
        BytesVector keys = keysOf(rows.column(0), site);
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

    private static BytesVector keysOf(Vector keys, CallSite site) {
        if (keys instanceof BytesVector text && text.kind() == Kind.CHARARRAY) {
            return text;
        }
        for (int row = 0; row < keys.size(); row++) {
            if (!keys.isNull(row) && !(keys.get(row) instanceof String)) {
                throw Diagnostic.error(
                                "a key of " + site.name() + " must be a chararray, but " + CallSite.show(keys.get(row))
                                        + " is of type " + Values.kindOf(keys.get(row)),
                                site.span())
                        .withLabel("cast the key with (chararray)")
                        .exception();
            }
        }
        return site.text(keys, Kind.CHARARRAY);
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

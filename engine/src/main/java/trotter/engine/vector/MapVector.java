package trotter.engine.vector;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps, as bags of two fields: a chararray key that is unique in its map, and the value. */
public record MapVector(BagVector entries) implements Vector {
    @Override
    public int size() {
        return entries.size();
    }

    @Override
    public boolean isNull(int row) {
        return entries.isNull(row);
    }

    @Override
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        Vector keys = entries.rows().column(0);
        Vector values = entries.rows().column(1);
        Map<@Nullable String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = entries.starts()[row], end = i + entries.lengths()[row]; i < end; i++) {
            map.put((String) keys.get(i), values.get(i));
        }
        return map;
    }

    @Override
    public MapVector gather(int[] rows, int count) {
        return new MapVector(entries.gather(rows, count));
    }

    @Override
    public long bytes() {
        return entries.bytes();
    }
}

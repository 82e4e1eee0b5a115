package trotter.engine.operator;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;

/**
 * Which columns of a batch are its keys. A key that is a plain field is not stored twice. Computed keys are added
 * before the row's own fields.
 *
 * @param columns null if the whole row is the key, however wide it is
 * @param computed how many computed keys come before the row's own fields
 */
public record KeyLayout(@Nullable List<Integer> columns, int computed) implements Serializable {
    public static final KeyLayout WHOLE_ROW = new KeyLayout(null, 0);

    /** The layout in which the first columns are computed keys. */
    public static KeyLayout leading(int count) {
        return new KeyLayout(IntStream.range(0, count).boxed().toList(), count);
    }

    public Batch keys(Batch batch) {
        if (columns == null) {
            return batch;
        }
        Vector[] keys = new Vector[columns.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = batch.encoded(columns.get(i));
        }
        return Batch.of(batch.size(), keys);
    }

    public Batch row(Batch batch) {
        return computed == 0 ? batch : batch.tail(computed);
    }
}

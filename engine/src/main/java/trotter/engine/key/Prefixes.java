package trotter.engine.key;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * For each value of a column, 63 bits that never contradict the order of the values, though different ones may share
 * them. Prefixes can be compared only if they are of the same kind.
 */
public record Prefixes(Kind kind, long[] words) {
    /** Null unless the column is plain numbers, text or datetimes. */
    public static @Nullable Prefixes of(Vector column, Direction direction) {
        long flip = direction == Direction.DESCENDING ? -1 : 0;
        long[] words = new long[column.size()];
        if (SortWords.instants(column) instanceof NumberVector numbers) {
            for (int i = 0; i < words.length; i++) {
                words[i] = ((numbers.isNull(i) ? 0 : SortWords.ofNumber(numbers, i)) ^ flip) >>> 1;
            }
            return new Prefixes(numbers == column ? numbers.kind() : Kind.DATETIME, words);
        } else if (column instanceof BytesVector text) {
            for (int i = 0; i < words.length; i++) {
                words[i] = (SortWords.ofText(text, i, 0) ^ flip) >>> 1;
            }
            return new Prefixes(text.kind(), words);
        }
        return null;
    }
}

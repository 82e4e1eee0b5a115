package trotter.engine.key;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/**
 * A 63-bit sort prefix for each value of a column. A smaller prefix means an earlier value, and equal prefixes decide
 * nothing. Only prefixes of the same kind can be compared.
 */
public record Prefixes(Kind kind, long[] words) {
    /** Null unless the column is plain numbers, text, datetimes or unboxed bigdecimals. */
    public static @Nullable Prefixes of(Vector column, Direction direction) {
        long flip = direction == Direction.DESCENDING ? -1 : 0;
        long[] words = new long[column.size()];
        // Rounding keeps the order of bigdecimals, whatever their scales.
        Vector doubles = column instanceof FixedPointVector fixed ? fixed.toDoubles() : null;
        if ((doubles != null ? doubles : SortWords.instants(column)) instanceof NumberVector numbers) {
            for (int i = 0; i < words.length; i++) {
                words[i] = ((numbers.isNull(i) ? 0 : SortWords.ofNumber(numbers, i)) ^ flip) >>> 1;
            }
            return new Prefixes(
                    numbers == column ? numbers.kind() : doubles != null ? Kind.BIGDECIMAL : Kind.DATETIME, words);
        } else if (column instanceof BytesVector text) {
            for (int i = 0; i < words.length; i++) {
                words[i] = (SortWords.ofText(text, i, 0) ^ flip) >>> 1;
            }
            return new Prefixes(text.kind(), words);
        }
        return null;
    }

    /** Lists the rows whose prefix is at most a bound, and returns how many there are. */
    public int atMost(long bound, int[] rows) {
        int count = 0;
        for (int row = 0; row < words.length; row++) {
            rows[count] = row;
            count += (int) (~(bound - words[row]) >>> 63);
        }
        return count;
    }
}

package trotter.engine.key;

import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NumberBuilder;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;
import trotter.language.value.Timestamp;

/**
 * Turns values into words that sort, unsigned, as the values do. A number is one word. Text has a word for every seven
 * bytes, whose low byte is the number of bytes left, capped at 8. An 8 means that another word follows.
 */
final class SortWords {
    static final int TEXT_BYTES = 7;

    private SortWords() {}

    static long ofNumber(NumberVector numbers, int row) {
        if (!numbers.isFloating()) {
            return numbers.values()[row] ^ Long.MIN_VALUE;
        }
        long bits = Double.doubleToLongBits(numbers.doubleAt(row));
        return bits ^ (bits >> 63 | Long.MIN_VALUE);
    }

    static long ofText(BytesVector text, int row, int skipped) {
        int left = text.lengths()[row] - skipped;
        long bytes = Words.readUpTo(text.data(), text.starts()[row] + skipped, Math.min(left, TEXT_BYTES));
        return Long.reverseBytes(bytes) | Math.min(left, TEXT_BYTES + 1);
    }

    static boolean textGoesOn(long word) {
        return (word & 0xFF) > TEXT_BYTES;
    }

    /** A column of datetimes, in any zones, as their microseconds, which sort alike. Any other column stays as it is. */
    static Vector instants(Vector column) {
        if (!(column instanceof ObjectVector)) {
            return column instanceof FixedPointVector fixed && fixed.unit().kind() == Kind.DATETIME
                    ? fixed.counts()
                    : column;
        }
        NumberBuilder instants = new NumberBuilder(Kind.LONG, column.size());
        for (int row = 0; row < column.size(); row++) {
            if (column.get(row) instanceof Timestamp time && time.hasEpochMicros()) {
                instants.addLong(time.epochMicros());
            } else if (column.isNull(row)) {
                instants.addNull();
            } else {
                return column;
            }
        }
        return instants.build();
    }
}

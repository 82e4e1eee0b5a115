package trotter.engine.key;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;

/**
 * Where the columns of a key lie in a few words. It is chosen from the values seen so far.
 *
 * @param width how many words a key has
 * @param leastBits how many bits those values need together
 * @param isDirect whether a key has just those bits, and is few enough of them to be a position in an array
 */
record KeyPacking(List<KeyField> fields, int width, int leastBits, boolean isDirect) {
    private static final int MOST_WORDS = 8;

    /** A larger dictionary is more likely a column of a join's table, whose entries hardly repeat. */
    static final int MOST_NUMBERED_ENTRIES = 1 << 16;

    /** Text is packed unless more than one in this many values is too long. */
    private static final int LONG_TEXT_SHARE = 3;

    /** The base of a field that takes a whole word. The one value that it cannot hold is rare, and no usual NaN. */
    static final long WHOLE_WORD_BASE = 0x7FF5_9E37_79B9_7F4BL;

    /**
     * A packing for earlier keys, which had another, and for a batch of more. It is null if they are not worth packing.
     * The batch may yet have a row that does not fit.
     */
    static @Nullable KeyPacking choose(@Nullable KeyPacking previous, Batch earlier, Batch keys, int directBits) {
        int columns = keys.columnCount();
        if (columns == 0 || (previous != null && previous.fields.size() != columns)) {
            return null;
        }
        List<Need> needs = new ArrayList<>();
        int bits = 0;
        for (int i = 0; i < columns; i++) {
            Need need = need(
                    previous == null ? null : previous.fields.get(i),
                    earlier.encoded(i),
                    VectorBuilder.unboxed(keys.encoded(i).loaded()));
            if (need == null) {
                return null;
            }
            needs.add(need);
            bits += need.bits;
        }
        return bits > MOST_WORDS * Long.SIZE ? null : layOut(needs, bits, bits <= directBits);
    }

    Batch unpack(WordTable table) {
        Vector[] columns = new Vector[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = fields.get(i).unpack(table.entries(), width, table.size());
        }
        return Batch.of(table.size(), columns);
    }

    long bytes() {
        long bytes = 0;
        for (KeyField field : fields) {
            bytes += field.bytes();
        }
        return bytes;
    }

    /**
     * The room that a column needs.
     *
     * @param codes null for text that takes two words
     * @param span how far the greatest code lies above the least
     */
    private record Need(Kind kind, @Nullable ValueCodes codes, int bits, long least, long span, boolean onlyNulls) {}

    private static @Nullable Need need(@Nullable KeyField previous, Vector earlier, Vector column) {
        Kind found = KeyField.kindOf(column);
        boolean settled = previous != null && previous.kind() != Kind.NULL;
        Kind kind = settled && previous != null ? previous.kind() : found;
        if (kind == null || (found != kind && found != Kind.NULL)) {
            return null;
        }
        Unit unit = FixedPointVector.unitOf(column);
        ValueCodes codes =
                settled && previous instanceof RangeField range ? range.codes() : new ValueCodes(kind, unit, null);
        if (unit != null && !unit.equals(codes.unit())) {
            return null;
        } else if (codes.isShortText()) {
            if (column instanceof DictionaryVector coded && coded.dictionary().size() <= MOST_NUMBERED_ENTRIES) {
                codes = ValueCodes.numbered(kind);
            } else if (longer(column, TextWords.MOST_BYTES) > column.size() / LONG_TEXT_SHARE) {
                return null;
            } else if (previous instanceof TextField || longer(column, ValueCodes.MOST_BYTES) > 0) {
                return new Need(kind, null, 2 * Long.SIZE, 0, 0, false);
            }
        }
        return range(codes, earlier, column);
    }

    /** How many texts have more than so many bytes. */
    private static int longer(Vector column, int bytes) {
        int count = 0;
        if (column.flat() instanceof BytesVector text) {
            for (int row = 0; row < text.size(); row++) {
                count += (bytes - text.lengths()[row]) >>> 31;
            }
        }
        return count;
    }

    private static Need range(ValueCodes codes, Vector... columns) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        boolean anyNull = false;
        for (Vector column : columns) {
            NumberVector values = codes.encoder(true).apply(column);
            for (int row = 0; row < values.size(); row++) {
                if (values.isNull(row)) {
                    anyNull = true;
                } else {
                    least = Math.min(least, values.values()[row]);
                    most = Math.max(most, values.values()[row]);
                }
            }
        }
        if (least > most || (least == most && !anyNull)) {
            return new Need(codes.kind(), codes, 0, least, 0, least > most);
        }
        // There is room for null, and for a range that is a quarter wider.
        long span = most - least;
        int bits = span >>> 62 != 0 ? Long.SIZE : Long.SIZE - Long.numberOfLeadingZeros(span + span / 4 + 1);
        return new Need(codes.kind(), codes, bits, least, span, false);
    }

    /** Puts each field in the first word that has room. Unless keys are to be positions, fields share the spare bits. */
    private static KeyPacking layOut(List<Need> needs, int leastBits, boolean direct) {
        int[] words = new int[needs.size()];
        int[] used = new int[2 * needs.size()];
        int[] sharers = new int[used.length];
        int width = 1;
        for (int i = 0; i < words.length; i++) {
            Need need = needs.get(i);
            int word = 0;
            while (used[word] + Math.min(Long.SIZE, need.bits) > Long.SIZE) {
                word++;
            }
            words[i] = word;
            used[word] += Math.min(Long.SIZE, need.bits);
            sharers[word] += need.bits > 0 ? 1 : 0;
            if (need.codes == null) {
                used[++word] = Long.SIZE;
            }
            width = Math.max(width, word + 1);
        }
        List<KeyField> fields = new ArrayList<>();
        int[] shifts = new int[width];
        for (int i = 0; i < words.length; i++) {
            Need need = needs.get(i);
            int word = words[i];
            if (need.codes == null) {
                fields.add(new TextField(need.kind, word, new GeneralTable(0)));
                shifts[word] = Long.SIZE;
            } else {
                int bits = direct || need.bits == 0 ? need.bits : need.bits + (Long.SIZE - used[word]) / sharers[word];
                // The codes of short text leave the sign free, for the code of text that is too long.
                bits = need.codes.isShortText() ? Math.min(bits, Long.SIZE - 2) : bits;
                fields.add(new RangeField(need.codes, word, shifts[word], bits, base(need, bits), need.onlyNulls));
                shifts[word] += bits;
            }
        }
        return new KeyPacking(fields, width, leastBits, direct);
    }

    /** A base that leaves as much room below the values as above them. */
    private static long base(Need need, int bits) {
        if (bits == 0 || bits == Long.SIZE) {
            return bits == 0 ? need.least : WHOLE_WORD_BASE;
        }
        long base = need.least - ((1L << bits) - 2 - need.span) / 2;
        return need.codes != null && need.codes.isShortText() ? Math.max(0, base) : base;
    }
}

package trotter.engine.key;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/**
 * Codes each value of a column as a long, so that a {@link RangeField} can hold it. A number, or a count of the unit, is
 * its own code. The code of text is its number in the table of texts, or, without a table, its bytes with a 1 above them.
 *
 * @param texts numbers a column's texts, with null as the first
 */
record ValueCodes(Kind kind, @Nullable Unit unit, @Nullable KeyTable texts) {
    /** The longest text that stands for itself. */
    static final int MOST_BYTES = 7;

    /** The code of text that is too long, or absent from the table. No key that has been added has it. */
    static final long UNKNOWN_TEXT = -1;

    static ValueCodes numbered(Kind kind) {
        KeyTable texts = new KeyTable();
        texts.add(Batch.of(1, new NullVector(1)));
        return new ValueCodes(kind, null, texts);
    }

    boolean isShortText() {
        return texts == null && (kind == Kind.CHARARRAY || kind == Kind.BYTEARRAY);
    }

    /** Gives one thread the codes of loaded columns, in arrays that the next call may reuse. */
    Function<Vector, NumberVector> encoder(boolean adding) {
        if (texts != null) {
            ColumnWords numbers = new ColumnWords(numbering(texts, adding));
            return column -> new NumberVector(Kind.LONG, column.size(), numbers.of(column), null);
        }
        TextWords loader = new TextWords();
        return column -> {
            Vector flat = column.flat();
            if (flat instanceof NumberVector numbers) {
                return numbers.isFloating() ? KeyHashes.withOneNaN(numbers) : numbers;
            } else if (flat instanceof FixedPointVector fixed) {
                return fixed.counts();
            } else if (flat instanceof BytesVector text) {
                return shortText(text, loader);
            }
            boolean[] nulls = new boolean[flat.size()];
            Arrays.fill(nulls, true);
            return new NumberVector(Kind.LONG, nulls.length, new long[nulls.length], nulls);
        };
    }

    Vector decode(long[] codes, boolean @Nullable [] nulls) {
        int size = codes.length;
        if (texts != null) {
            int[] ids = new int[size];
            for (int row = 0; row < size; row++) {
                ids[row] = (int) codes[row];
            }
            return new DictionaryVector(size, texts.keys().column(0), ids);
        } else if (unit != null) {
            return FixedPointVector.of(unit, size, codes, nulls);
        } else if (!isShortText()) {
            return kind == Kind.NULL ? new NullVector(size) : new NumberVector(kind, size, codes, nulls);
        }
        byte[] data = new byte[Math.toIntExact((long) Long.BYTES * size + Words.SLACK)];
        int[] starts = new int[size];
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            starts[row] = Long.BYTES * row;
            lengths[row] = nulls != null && nulls[row] ? 0 : (63 - Long.numberOfLeadingZeros(codes[row])) >> 3;
            Words.write(data, starts[row], codes[row]);
        }
        return new BytesVector(kind, size, data, starts, lengths, nulls);
    }

    private static BiConsumer<Vector, long[]> numbering(KeyTable texts, boolean adding) {
        KeyTable.Finder finder = adding ? null : texts.finder();
        return (column, codes) -> {
            Batch keys = Batch.of(column.size(), column);
            int[] numbers = finder == null ? texts.add(keys) : new int[keys.size()];
            if (finder != null) {
                finder.find(keys, numbers);
            }
            for (int row = 0; row < keys.size(); row++) {
                codes[row] = Math.max(UNKNOWN_TEXT, numbers[row]);
            }
        };
    }

    private static NumberVector shortText(BytesVector text, TextWords loader) {
        long[] codes = new long[text.size()];
        loader.load(text, codes, new long[codes.length]);
        markLengths(codes, text.lengths());
        return new NumberVector(Kind.LONG, codes.length, codes, text.nulls());
    }

    private static void markLengths(long[] codes, int[] lengths) {
        for (int row = 0; row < codes.length; row++) {
            codes[row] |= (1L << (Byte.SIZE * lengths[row])) | ((MOST_BYTES - lengths[row]) >> 31);
        }
    }
}

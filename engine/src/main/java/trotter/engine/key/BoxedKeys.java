package trotter.engine.key;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/**
 * Encodes a column of boxed values as {@link KeyWords}, one value at a time. The words equal those of the same values
 * in any other vector.
 */
final class BoxedKeys {
    long[] words = new long[16];

    /** Where each row's words start, and one more entry for the end. */
    final int[] offsets;

    private int used;

    /** @param present false for the rows that are too short to have this column */
    BoxedKeys(Vector column, IntPredicate present) {
        offsets = new int[column.size() + 1];
        for (int i = 0; i < column.size(); i++) {
            if (present.test(i)) {
                add(column.get(i));
            }
            offsets[i + 1] = used;
        }
    }

    private void add(@Nullable Object value) {
        reserve(2);
        if (value == null) {
            words[used++] = 0;
            return;
        }
        Kind kind = Values.kindOf(value);
        switch (kind) {
            case CHARARRAY -> addText(kind, ((String) value).getBytes(StandardCharsets.UTF_8));
            case BYTEARRAY -> addText(kind, ((Bytes) value).array());
            case DATETIME -> addAll(kind, ((Timestamp) value).millis(), ((Timestamp) value).micros());
            case BIGINTEGER -> addAll(kind, new Bytes(((BigInteger) value).toByteArray()));
            case BIGDECIMAL -> {
                BigDecimal plain = ((BigDecimal) value).stripTrailingZeros();
                addAll(kind, plain.scale(), plain.unscaledValue());
            }
            case TUPLE -> addAll(kind, ((Tuple) value).fields());
            case BAG, MAP -> addAll(kind, (Object[]) Values.sortedItems(value));
            default -> used = KeyWords.writeNumber(kind, NumberVector.unbox(value), words, used);
        }
    }

    private void addAll(Kind kind, @Nullable Object... items) {
        words[used++] = KeyWords.head(kind, items.length);
        for (Object item : items) {
            add(item);
        }
    }

    private void addText(Kind kind, byte[] bytes) {
        reserve(KeyWords.textWords(bytes.length));
        used = KeyWords.writeText(KeyWords.textTag(kind), bytes, 0, bytes.length, words, used);
    }

    private void reserve(int more) {
        if (used + more > words.length) {
            words = Arrays.copyOf(words, Math.max(used + more, 2 * used));
        }
    }
}

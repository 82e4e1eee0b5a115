package trotter.engine.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** The printed form of values, as DUMP shows them and PigStorage writes them. */
public final class ValueText {
    private ValueText() {}

    /** A boxed value's text, which is empty for null. */
    public static String of(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        return new TextBuffer(32).appendValue(value).toString();
    }

    /**
     * A column's text. Nulls stay null, and text comes back as it is. The result is of chararrays unless raw bytes
     * may be in it, so that {@link TextValues#read} completes a cast to chararray.
     */
    public static BytesVector column(Vector values) {
        if (values instanceof BytesVector text) {
            return text;
        }
        int size = values.size();
        int[] starts = new int[size];
        int[] lengths = new int[size];
        TextBuffer text = new TextBuffer(8 * size + 32);
        if (values instanceof NumberVector numbers) {
            printNumbers(numbers, text, starts, lengths);
            return new BytesVector(Kind.CHARARRAY, size, text.array(), starts, lengths, numbers.nulls());
        }
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            nulls[row] = values.isNull(row);
            starts[row] = text.size();
            lengths[row] = text.appendValue(values, row).size() - starts[row];
        }
        return new BytesVector(Kind.BYTEARRAY, size, text.array(), starts, lengths, nulls);
    }

    /** Hands over the text of a value that may be larger than memory, in pieces. */
    public static void inPieces(Vector values, int row, TextBuffer.Overflow pieces) {
        new TextBuffer(pieces).appendValue(values, row).flush();
    }

    /** A map's text in the form {@code {k=v, n=null}}, which Apache Pig uses in places. Any other value stays. */
    public static @Nullable Object mapAsInJava(@Nullable Object value) {
        if (!(value instanceof Map<?, ?> map)) {
            return value;
        }
        StringJoiner entries = new StringJoiner(", ", "{", "}");
        map.forEach((key, item) -> entries.add(key + "=" + (item == null ? "null" : of(mapAsInJava(item)))));
        return entries.toString();
    }

    /** The start of a value's text, for a message. */
    public static String start(@Nullable Object value, int length) {
        String text = of(shortened(value, length));
        return text.length() > length ? text.substring(0, length) + "..." : text;
    }

    /** Cuts each bag to {@code length} rows. That is enough, since each row prints as at least one character. */
    private static @Nullable Object shortened(@Nullable Object value, int length) {
        if (value instanceof Tuple tuple && !tuple.isNull()) {
            return new Tuple(Arrays.stream(tuple.fields())
                    .map(field -> shortened(field, length))
                    .toArray());
        }
        if (!(value instanceof Bag bag)) {
            return value;
        }
        List<Tuple> rows = new ArrayList<>();
        for (Iterator<Tuple> more = bag.iterator(); more.hasNext() && rows.size() < length; ) {
            rows.add((Tuple) Objects.requireNonNull(shortened(more.next(), length)));
        }
        return Bag.of(rows);
    }

    private static void printNumbers(NumberVector numbers, TextBuffer text, int[] starts, int[] lengths) {
        Kind kind = numbers.kind();
        long[] values = numbers.values();
        boolean[] nulls = numbers.nulls();
        for (int row = 0; row < starts.length; row++) {
            if (nulls == null || !nulls[row]) {
                starts[row] = text.size();
                text.appendNumber(kind, values[row]);
                lengths[row] = text.size() - starts[row];
            }
        }
    }
}

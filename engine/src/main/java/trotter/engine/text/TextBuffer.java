package trotter.engine.text;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** A growing array of bytes into which values and rows are printed as UTF-8. Null prints as nothing. */
public final class TextBuffer {
    /** Kept free after the text, so that short pieces can be written as whole words. */
    private static final int SLACK = 32;

    private static final int LONGEST = Integer.MAX_VALUE - 64;
    private static final int PIECE_BYTES = 1 << 16;

    private final @Nullable Overflow overflow;
    private byte[] data;
    private int size;

    /** Whether this is for DUMP, which prints a map inside a map as Java does, and a datetime to the millisecond. */
    private boolean dumping;

    /** Takes text a piece at a time. The array is reused afterwards. */
    public interface Overflow {
        void take(byte[] data, int from, int length);
    }

    public TextBuffer() {
        this(256);
    }

    public TextBuffer(int capacity) {
        overflow = null;
        data = new byte[capacity + SLACK];
    }

    /** A buffer for text of any length, which it hands on instead of growing. {@link #flush} hands on the rest. */
    public TextBuffer(Overflow overflow) {
        this.overflow = overflow;
        data = new byte[PIECE_BYTES + SLACK];
    }

    public void flush() {
        if (overflow != null && size > 0) {
            overflow.take(data, 0, size);
            size = 0;
        }
    }

    /** The text is at the start of this array, until more is appended. */
    public byte[] array() {
        return data;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Writes the text and clears it. */
    public void drainTo(OutputStream out) throws IOException {
        out.write(data, 0, size);
        size = 0;
    }

    @Override
    public String toString() {
        return new String(data, 0, size, StandardCharsets.UTF_8);
    }

    /** Appends each row as a line of delimited fields, as PigStorage writes it. */
    public TextBuffer appendLines(Batch rows, byte delimiter) {
        Vector[] columns = rows.columns();
        byte[][] arrays = new byte[columns.length][];
        int[][] starts = new int[columns.length][];
        int[][] lengths = new int[columns.length][];
        long total = (long) rows.size() * (columns.length + 1);
        // Print each column first, so that the loop over rows only copies bytes.
        for (int i = 0; i < columns.length; i++) {
            BytesVector text = ValueText.column(columns[i]);
            arrays[i] = text.data();
            starts[i] = text.starts();
            lengths[i] = text.lengths();
            total += Rows.sum(text.lengths(), rows.size());
        }
        reserve(total);
        lines(arrays, starts, lengths, rows, delimiter);
        return this;
    }

    private void lines(byte[][] arrays, int[][] starts, int[][] lengths, Batch rows, byte delimiter) {
        for (int row = 0; row < rows.size(); row++) {
            size = line(arrays, starts, lengths, row, rows.width(row), delimiter);
        }
    }

    private int line(byte[][] arrays, int[][] starts, int[][] lengths, int row, int width, byte delimiter) {
        byte[] target = data;
        int at = size;
        for (int i = 0; i < width; i++) {
            int length = lengths[i][row];
            Words.append(arrays[i], starts[i][row], length, target, at);
            at += length;
            target[at++] = delimiter;
        }
        at += width == 0 ? 1 : 0;
        target[at - 1] = '\n';
        return at;
    }

    /** Appends each row as a line such as {@code (a,b)}, as DUMP prints it. */
    public TextBuffer appendTupleLines(Batch rows) {
        dumping = true;
        for (int row = 0; row < rows.size(); row++) {
            appendTuple(rows, row).append('\n');
        }
        dumping = false;
        return this;
    }

    private TextBuffer appendTuple(Batch rows, int row) {
        if (rows.isNull(row)) {
            return this;
        }
        append('(');
        for (int i = 0, width = rows.width(row); i < width; i++) {
            separate(i).appendValue(rows.columns()[i], row);
        }
        return append(')');
    }

    public TextBuffer appendValue(Vector values, int row) {
        if (values.isNull(row)) {
            return this;
        } else if (values instanceof BytesVector text) {
            return append(text.data(), text.starts()[row], text.lengths()[row]);
        } else if (values instanceof NumberVector numbers) {
            return appendNumber(numbers.kind(), numbers.values()[row]);
        } else if (values instanceof FixedPointVector fixed
                && fixed.unit() instanceof Unit.Decimal unit
                && unit.scale() <= DecimalText.MOST_PLAIN_SCALE) {
            reserve(DecimalText.LONGEST);
            size = DecimalText.print(fixed.counts().values()[row], unit.scale(), data, size);
            return this;
        } else if (values instanceof TupleVector tuples) {
            return appendTuple(tuples.fields(), row);
        } else if (values instanceof BagVector bags) {
            append('{');
            for (int i = 0; i < bags.lengths()[row]; i++) {
                separate(i).appendTuple(bags.rows(), bags.starts()[row] + i);
            }
            return append('}');
        } else if (values instanceof MapVector maps) {
            return appendMap(maps.entries(), row);
        }
        return appendValue(values.get(row));
    }

    private TextBuffer appendMap(BagVector entries, int row) {
        Vector keys = entries.rows().column(0);
        Vector values = entries.rows().column(1);
        append('[');
        for (int i = 0; i < entries.lengths()[row]; i++) {
            int entry = entries.starts()[row] + i;
            separate(i).append(keys.isNull(entry) ? "null" : "").appendValue(keys, entry);
            append('#');
            if (dumping && (values instanceof MapVector || values instanceof ObjectVector)) {
                appendValue(ValueText.mapAsInJava(values.get(entry)));
            } else {
                appendValue(values, entry);
            }
        }
        return append(']');
    }

    public TextBuffer appendValue(@Nullable Object value) {
        int count = 0;
        if (value == null) {
            return this;
        } else if (value instanceof Timestamp time) {
            return appendTime(dumping ? time.withMicros(0) : time);
        } else if (value instanceof Bytes bytes) {
            return append(bytes.array(), 0, bytes.array().length);
        } else if (value instanceof Tuple tuple) {
            append('(');
            for (Object field : tuple.fields()) {
                separate(count++).appendValue(field);
            }
            return append(')');
        } else if (value instanceof LargeBag bag) {
            append('{');
            for (Batch rows : bag.batches()) {
                for (int row = 0; row < rows.size(); row++) {
                    separate(count).appendTuple(rows, row);
                    count = 1;
                }
            }
            return append('}');
        } else if (value instanceof Bag bag) {
            append('{');
            for (Tuple row : bag) {
                separate(count++).appendValue(row.orNull());
            }
            return append('}');
        } else if (value instanceof Map<?, ?> map) {
            append('[');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                separate(count++)
                        .append(String.valueOf(entry.getKey()))
                        .append('#')
                        .appendValue(dumping ? ValueText.mapAsInJava(entry.getValue()) : entry.getValue());
            }
            return append(']');
        }
        return append(value.toString());
    }

    private TextBuffer separate(int index) {
        return index == 0 ? this : append(',');
    }

    /** Appends an ASCII character, or any one byte. */
    public TextBuffer append(int oneByte) {
        reserve(1);
        data[size++] = (byte) oneByte;
        return this;
    }

    public TextBuffer append(byte[] source, int from, int length) {
        if (length > PIECE_BYTES && overflow != null) {
            return appendPieces(source, from, length);
        }
        reserve(length);
        Words.append(source, from, length, data, size);
        size += length;
        return this;
    }

    private TextBuffer appendPieces(byte[] source, int from, int length) {
        for (int done = 0; done < length; done += PIECE_BYTES) {
            append(source, from + done, Math.min(PIECE_BYTES, length - done));
        }
        return this;
    }

    public TextBuffer append(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        return append(encoded, 0, encoded.length);
    }

    /** Appends a value in the form in which a {@link NumberVector} holds it. */
    TextBuffer appendNumber(Kind kind, long value) {
        reserve(NumberPrinter.LONGEST);
        size = NumberPrinter.print(kind, value, data, size);
        return this;
    }

    private TextBuffer appendTime(Timestamp time) {
        reserve(DateTimeText.LONGEST);
        int end = DateTimeText.print(time, data, size);
        if (end < 0) {
            return append(time.toString());
        }
        size = end;
        return this;
    }

    private void reserve(long more) {
        if (more > data.length - SLACK - size) {
            makeRoom(more);
        }
    }

    private void makeRoom(long more) {
        flush();
        long needed = size + more + SLACK;
        if (needed > LONGEST) {
            throw new OutOfMemoryError("more than 2 GB of text in one batch");
        }
        if (needed > data.length) {
            data = Arrays.copyOf(data, (int) Math.min(LONGEST, Math.max(needed, 2L * data.length)));
        }
    }
}

package trotter.engine.exchange;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joda.time.DateTimeZone;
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
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Values;

/**
 * Turns rows into a block: the compact form in which an exchange keeps, spills or sends them. It is columns one after
 * another, with numbers as {@link NarrowNumbers}. Blocks live no longer than their job, so the layout may change freely.
 */
public final class BlockEncoder {
    /** What each column starts with. */
    enum ColumnEncoding {
        NULLS,
        NUMBERS,
        FIXED_POINT,
        /** Numbers that stand for the entries of the column's {@link SharedDictionary}. */
        CODES,
        BYTES,
        TUPLES,
        BAGS,
        MAPS,
        OBJECTS
    }

    /**
     * A block ends with its number of large bags and then padding, so that its last value can be read as whole words.
     */
    static final int PADDING = Words.SLACK;

    /** Written in place of a value's kind, to mark a large bag. */
    static final int LARGE_BAG = 0x7F;

    private byte[] buffer = new byte[256];
    private int used;

    /** The zone of the last datetime in the block. A zone is written only when it changes. */
    private @Nullable DateTimeZone zone;

    private final List<LargeBag> largeBags = new ArrayList<>();

    /** The block's rows are {@code picked[first]} up to {@code picked[end]}. */
    private int[] picked = {};

    private int first;
    private int end;

    /** Starts a block with all of a batch. */
    public void encode(Batch batch) {
        start(batch, Rows.range(0, batch.size()), 0, batch.size());
        for (Vector column : batch.columns()) {
            addColumn(column, false);
        }
    }

    /** Starts a block of {@code rows[from]} up to {@code rows[to]}. Each of the batch's columns must then be added. */
    public void start(Batch batch, int[] rows, int from, int to) {
        picked = rows;
        first = from;
        end = to;
        used = 0;
        zone = null;
        largeBags.clear();
        writeShape(batch, rows, from, to);
    }

    /**
     * @param column a flat vector
     * @param coded whether its numbers are codes from a {@link SharedDictionary}
     */
    public void addColumn(Vector column, boolean coded) {
        if (coded && column instanceof NumberVector codes) {
            writeHead(ColumnEncoding.CODES, codes.nulls(), picked, first, end);
            writeLongs(codes.values(), picked, first, end);
        } else {
            writeVector(column, picked, first, end);
        }
    }

    /** The block that has been written. */
    public byte[] block() {
        int length = finish();
        return Arrays.copyOf(buffer, length);
    }

    /** Ends the block, and returns its length. It lies at the start of {@link #buffer} until the next one starts. */
    public int finish() {
        reserve(0);
        Words.write(buffer, used, largeBags.size());
        return used + PADDING;
    }

    public byte[] buffer() {
        return buffer;
    }

    /** About how much heap it holds. */
    public long bytes() {
        return buffer.length;
    }

    /** The bags that are too large for the block, which only marks where they belong. */
    public List<LargeBag> largeBags() {
        return largeBags.isEmpty() ? List.of() : List.copyOf(largeBags);
    }

    private void writeShape(Batch batch, int[] rows, int from, int to) {
        write(to - from, Integer.BYTES);
        write(batch.columnCount(), Integer.BYTES);
        write(batch.widths() == null ? 0 : 1, 1);
        if (batch.widths() != null) {
            writeInts(batch.widths(), rows, from, to);
        }
    }

    private void writeBatch(Batch batch, int[] rows, int from, int to) {
        writeShape(batch, rows, from, to);
        for (Vector column : batch.columns()) {
            writeVector(column, rows, from, to);
        }
    }

    private void writeVector(Vector vector, int[] rows, int from, int to) {
        if (vector instanceof NumberVector numbers) {
            writeHead(ColumnEncoding.NUMBERS, numbers.nulls(), rows, from, to);
            write(numbers.kind().ordinal(), 1);
            writeLongs(numbers.values(), rows, from, to);
        } else if (vector instanceof FixedPointVector fixed) {
            writeHead(ColumnEncoding.FIXED_POINT, fixed.counts().nulls(), rows, from, to);
            // Any value shows the unit.
            writeBoxed(fixed.unit().box(0));
            writeLongs(fixed.counts().values(), rows, from, to);
        } else if (vector instanceof BytesVector text) {
            writeHead(ColumnEncoding.BYTES, text.nulls(), rows, from, to);
            write(text.kind().ordinal(), 1);
            writeInts(text.lengths(), rows, from, to);
            writeText(text.data(), text.starts(), text.lengths(), rows, from, to);
        } else if (vector instanceof TupleVector tuples) {
            writeHead(ColumnEncoding.TUPLES, tuples.nulls(), rows, from, to);
            writeBatch(tuples.fields(), rows, from, to);
        } else if (vector instanceof BagVector bags) {
            writeBags(ColumnEncoding.BAGS, bags, rows, from, to);
        } else if (vector instanceof MapVector maps) {
            writeBags(ColumnEncoding.MAPS, maps.entries(), rows, from, to);
        } else if (vector instanceof ObjectVector) {
            writeHead(ColumnEncoding.OBJECTS, null, rows, from, to);
            for (int i = from; i < to; i++) {
                writeBoxed(vector.get(rows[i]));
            }
        } else {
            writeHead(ColumnEncoding.NULLS, null, rows, from, to);
        }
    }

    /** Flags follow only if one of these rows is null. */
    private void writeHead(ColumnEncoding form, boolean @Nullable [] nulls, int[] rows, int from, int to) {
        reserve(2L + to - from);
        int flagged = nulls == null ? 0 : writeFlags(nulls, rows, from, to, buffer, used + 2);
        buffer[used] = (byte) form.ordinal();
        buffer[used + 1] = (byte) flagged;
        used += 2 + flagged * (to - from);
    }

    /** Returns 1 if any flag is set, and otherwise 0. */
    private static int writeFlags(boolean[] flags, int[] rows, int from, int to, byte[] target, int at) {
        int any = 0;
        for (int i = from; i < to; i++) {
            int flag = flags[rows[i]] ? 1 : 0;
            target[at + i - from] = (byte) flag;
            any |= flag;
        }
        return any;
    }

    private void writeBags(ColumnEncoding form, BagVector bags, int[] rows, int from, int to) {
        writeHead(form, bags.nulls(), rows, from, to);
        writeInts(bags.lengths(), rows, from, to);
        int[] members =
                bags.gather(Arrays.copyOfRange(rows, from, to), to - from).members();
        writeBatch(bags.rows(), members, 0, members.length);
    }

    private void writeText(byte[] data, int[] starts, int[] lengths, int[] rows, int from, int to) {
        reserve(Rows.sum(lengths, rows, from, to));
        used = Words.append(data, starts, lengths, rows, from, to, buffer, used);
    }

    private void writeInts(int[] values, int[] rows, int from, int to) {
        reserve(1 + (long) Integer.BYTES * (to - from));
        used = NarrowNumbers.write(values, rows, from, to, buffer, used);
    }

    private void writeLongs(long[] values, int[] rows, int from, int to) {
        reserve(NarrowNumbers.mostBytes(to - from));
        used = NarrowNumbers.write(values, rows, from, to, buffer, used);
    }

    private void writeBoxed(@Nullable Object value) {
        Kind kind = Values.kindOf(value);
        if (kind == Kind.BAG && value instanceof LargeBag bag) {
            write(LARGE_BAG, 1);
            largeBags.add(bag);
            return;
        }
        write(kind.ordinal(), 1);
        if (value == null) {
            return;
        }
        switch (kind) {
            case CHARARRAY -> writeBytes(((String) value).getBytes(StandardCharsets.UTF_8));
            case BYTEARRAY -> writeBytes(((Bytes) value).array());
            case BIGINTEGER -> writeBytes(((BigInteger) value).toByteArray());
            case BIGDECIMAL -> {
                writeBytes(((BigDecimal) value).unscaledValue().toByteArray());
                write(((BigDecimal) value).scale(), Integer.BYTES);
            }
            case DATETIME -> {
                write(((Timestamp) value).millis(), Long.BYTES);
                write(((Timestamp) value).micros(), Integer.BYTES);
                DateTimeZone next = ((Timestamp) value).zone();
                write(next == zone ? 0 : 1, 1);
                if (next != zone) {
                    zone = next;
                    writeBytes(next.getID().getBytes(StandardCharsets.UTF_8));
                }
            }
            case TUPLE, BAG, MAP -> writeVector(VectorBuilder.of(value), new int[1], 0, 1);
            default -> write(NumberVector.unbox(value), Long.BYTES);
        }
    }

    private void writeBytes(byte[] bytes) {
        write(bytes.length, Integer.BYTES);
        reserve(bytes.length);
        System.arraycopy(bytes, 0, buffer, used, bytes.length);
        used += bytes.length;
    }

    private void write(long value, int bytes) {
        reserve(bytes);
        Words.write(buffer, used, value);
        used += bytes;
    }

    private void reserve(long more) {
        long needed = used + more + PADDING;
        if (needed > buffer.length) {
            buffer = Arrays.copyOf(
                    buffer, Math.toIntExact(needed + Math.max(needed / 8, Math.min(buffer.length, 1 << 24))));
        }
    }
}

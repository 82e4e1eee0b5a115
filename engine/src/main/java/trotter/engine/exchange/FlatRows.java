package trotter.engine.exchange;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/**
 * A row-wise block format for numbers and text. Partitioning such rows writes to one buffer for each partition, not one
 * for each column of each partition, which would take most of a shuffle's time.
 *
 * <p>A row is its size in two bytes, a slot for each column, and then its text. A slot for text is two bytes of length.
 * One for a number is a flag byte and four or eight bytes. Either starts with a negative number for null. A block is
 * its rows, the kind of each column, the numbers of columns and of rows, and then {@link #MARK} and padding.
 */
public final class FlatRows {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final List<Kind> KINDS = List.of(Kind.values());

    private static final Kind TUPLE_START = Kind.TUPLE;

    /** Marks the end of a tuple's fields. No flat column is a bag, so that kind is free for this. */
    private static final Kind TUPLE_END = Kind.BAG;

    /** Identifies a flat block. It is written where other blocks have their number of large bags. */
    static final int MARK = -1;

    private byte[] bytes = new byte[0];

    /** Where each row starts, and one more entry for the end. */
    private int[] starts = new int[1];

    /**
     * The kind of each column; null unless all are flat. NULL takes no room. A tuple that is never null is flat too: its
     * fields stand between a {@link #TUPLE_START} and a {@link #TUPLE_END}.
     */
    public static Kind @Nullable [] shapeOf(Batch rows) {
        List<Kind> kinds = new ArrayList<>();
        return flatten(rows, kinds, new ArrayList<>()) ? kinds.toArray(new Kind[0]) : null;
    }

    /**
     * Lists the kinds that {@link #shapeOf} describes, with a column for each. Returns false if a column is not flat.
     */
    private static boolean flatten(Batch rows, List<Kind> kinds, List<Vector> columns) {
        for (Vector column : rows.columns()) {
            columns.add(column);
            if (column instanceof NumberVector numbers) {
                kinds.add(numbers.kind());
            } else if (column instanceof BytesVector text) {
                kinds.add(text.kind());
            } else if (column instanceof NullVector) {
                kinds.add(Kind.NULL);
            } else if (column instanceof TupleVector tuples && tuples.nulls() == null) {
                kinds.add(TUPLE_START);
                if (!flatten(tuples.fields(), kinds, columns)) {
                    return false;
                }
                kinds.add(TUPLE_END);
                columns.add(column);
            } else {
                return false;
            }
        }
        return rows.widths() == null;
    }

    /** Lays out all rows of a batch in the given order. Returns false if they have another shape or one is too long. */
    public boolean layOut(Batch rows, Kind[] kinds, int[] order) {
        List<Kind> found = new ArrayList<>();
        List<Vector> columns = new ArrayList<>();
        if (!flatten(rows, found, columns) || !found.equals(Arrays.asList(kinds))) {
            return false;
        }
        int size = rows.size();
        int fixed = Short.BYTES;
        List<BytesVector> texts = new ArrayList<>();
        for (int i = 0; i < kinds.length; i++) {
            fixed += slotBytes(kinds[i]);
            if (columns.get(i) instanceof BytesVector text) {
                texts.add(text);
            }
        }
        if (!measure(texts, fixed, order, size)) {
            return false;
        }
        if (bytes.length < starts[size] + Words.SLACK) {
            bytes = new byte[starts[size] + starts[size] / 4 + Words.SLACK];
        }
        // Text goes first, since appending it overwrites what follows.
        if (!texts.isEmpty()) {
            writeText(texts.toArray(new BytesVector[0]), fixed, order, size);
        }
        writeSizes(size);
        for (int i = 0, slot = Short.BYTES; i < kinds.length; slot += slotBytes(kinds[i++])) {
            if (columns.get(i) instanceof BytesVector text) {
                writeLengths(text, slot, order);
            } else if (columns.get(i) instanceof NumberVector numbers) {
                writeNumbers(numbers, slot, order);
            }
        }
        return true;
    }

    /** The size in bytes of a range of the laid-out rows. */
    public int bytes(int from, int to) {
        return starts[to] - starts[from];
    }

    public void copy(int from, int to, byte[] target, int at) {
        System.arraycopy(bytes, starts[from], target, at, bytes(from, to));
    }

    /** The block of rows that were copied to the start of a buffer. */
    public static byte[] block(byte[] buffer, int used, int rows, Kind[] shape) {
        byte[] block = new byte[used + shape.length + Long.BYTES + BlockEncoder.PADDING];
        System.arraycopy(buffer, 0, block, 0, used);
        for (int i = 0; i < shape.length; i++) {
            block[used + i] = (byte) shape[i].ordinal();
        }
        Words.write(block, used + shape.length, (long) shape.length << 32 | rows);
        Words.write(block, block.length - BlockEncoder.PADDING, MARK);
        return block;
    }

    static Batch decode(byte[] block) {
        int end = block.length - BlockEncoder.PADDING - Long.BYTES;
        int size = (int) Words.read(block, end);
        Kind[] kinds = new Kind[(int) (Words.read(block, end) >>> 32)];
        int fixed = Short.BYTES;
        for (int i = 0; i < kinds.length; i++) {
            kinds[i] = KINDS.get(block[end - kinds.length + i]);
            fixed += slotBytes(kinds[i]);
        }
        int[] rows = new int[size];
        int[] texts = new int[size];
        findRows(block, fixed, rows, texts);
        Deque<List<Vector>> open = new ArrayDeque<>(List.of(new ArrayList<>()));
        for (int i = 0, slot = Short.BYTES; i < kinds.length; slot += slotBytes(kinds[i++])) {
            Kind kind = kinds[i];
            if (kind == TUPLE_START) {
                open.push(new ArrayList<>());
                continue;
            }
            Vector column = kind == TUPLE_END
                    ? new TupleVector(Batch.of(size, open.pop().toArray(new Vector[0])), null)
                    : kind == Kind.NULL
                            ? new NullVector(size)
                            : NumberVector.holds(kind)
                                    ? readNumbers(block, rows, slot, kind)
                                    : readText(block, rows, slot, kind, texts);
            open.getFirst().add(column);
        }
        return Batch.of(size, open.pop().toArray(new Vector[0]));
    }

    private static int slotBytes(Kind kind) {
        return switch (kind) {
            case CHARARRAY, BYTEARRAY -> Short.BYTES;
            case BOOLEAN, INT -> 1 + Integer.BYTES;
            case LONG, FLOAT, DOUBLE -> 1 + Long.BYTES;
            default -> 0;
        };
    }

    private boolean measure(List<BytesVector> texts, int fixed, int[] order, int size) {
        if (starts.length <= size) {
            starts = new int[size + 1];
        }
        Arrays.fill(starts, 1, size + 1, fixed);
        int overflow = 0;
        for (BytesVector text : texts) {
            overflow |= addLengths(text.lengths(), order, size);
        }
        for (int i = 1; i <= size; i++) {
            overflow |= starts[i];
            starts[i] += starts[i - 1];
        }
        return overflow >>> 15 == 0 && size <= 1 << 15;
    }

    private int addLengths(int[] lengths, int[] order, int size) {
        int bits = 0;
        for (int i = 0; i < size; i++) {
            bits |= lengths[order[i]];
            starts[i + 1] += lengths[order[i]];
        }
        return bits;
    }

    private void writeText(BytesVector[] texts, int fixed, int[] order, int size) {
        for (int i = 0; i < size; i++) {
            int row = order[i];
            int at = starts[i] + fixed;
            for (BytesVector text : texts) {
                int length = text.lengths()[row];
                Words.append(text.data(), text.starts()[row], length, bytes, at);
                at += length;
            }
        }
    }

    private void writeSizes(int size) {
        for (int i = 0; i < size; i++) {
            SHORTS.set(bytes, starts[i], (short) (starts[i + 1] - starts[i]));
        }
    }

    private void writeLengths(BytesVector text, int slot, int[] order) {
        for (int i = 0; i < text.size(); i++) {
            SHORTS.set(bytes, starts[i] + slot, (short) (text.isNull(order[i]) ? -1 : text.lengths()[order[i]]));
        }
    }

    private void writeNumbers(NumberVector numbers, int slot, int[] order) {
        boolean narrow = slotBytes(numbers.kind()) < Long.BYTES;
        for (int i = 0; i < numbers.size(); i++) {
            int at = starts[i] + slot;
            long value = numbers.values()[order[i]];
            bytes[at] = (byte) (numbers.isNull(order[i]) ? -1 : 0);
            if (narrow) {
                INTS.set(bytes, at + 1, (int) value);
            } else {
                Words.write(bytes, at + 1, value);
            }
        }
    }

    private static void findRows(byte[] block, int fixed, int[] rows, int[] texts) {
        for (int i = 0, at = 0; i < rows.length; i++) {
            rows[i] = at;
            texts[i] = at + fixed;
            at += (short) SHORTS.get(block, at);
        }
    }

    private static Vector readNumbers(byte[] block, int[] rows, int slot, Kind kind) {
        int unused = Long.SIZE - Byte.SIZE * (slotBytes(kind) - 1);
        long[] values = new long[rows.length];
        boolean[] nulls = new boolean[rows.length];
        int signs = 0;
        for (int i = 0; i < rows.length; i++) {
            int flag = block[rows[i] + slot];
            signs |= flag;
            nulls[i] = flag < 0;
            values[i] = Words.read(block, rows[i] + slot + 1) << unused >> unused;
        }
        return new NumberVector(kind, rows.length, values, signs < 0 ? nulls : null);
    }

    /** @param texts where each row's next text starts; this advances them */
    private static Vector readText(byte[] block, int[] rows, int slot, Kind kind, int[] texts) {
        int[] starts = texts.clone();
        int[] lengths = new int[rows.length];
        boolean[] nulls = new boolean[rows.length];
        int signs = 0;
        for (int i = 0; i < rows.length; i++) {
            int length = (short) SHORTS.get(block, rows[i] + slot);
            signs |= length;
            nulls[i] = length < 0;
            lengths[i] = Math.max(0, length);
            texts[i] += lengths[i];
        }
        return new BytesVector(kind, rows.length, block, starts, lengths, signs < 0 ? nulls : null);
    }
}

package trotter.engine.exchange;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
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
import trotter.language.value.Values;

/**
 * Turns a batch into a block: the compact bytes that an exchange keeps, spills or sends. Blocks live no longer than
 * their job, so the layout may change freely. Numbers take as few bytes each as their range in the block needs.
 */
public final class BlockEncoder {
    /** What each column starts with. */
    enum ColumnEncoding {
        NULLS,
        NUMBERS,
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

    private long[] widened = new long[0];

    private List<LargeBag> largeBags = List.of();

    /**
     * @param largeBags an empty list that receives the bags that are too large for a block; the block only marks where
     *     they belong
     */
    public byte[] encode(Batch batch, List<LargeBag> largeBags) {
        this.largeBags = largeBags;
        used = 0;
        zone = null;
        writeBatch(batch);
        reserve(0);
        Words.write(buffer, used, largeBags.size());
        return Arrays.copyOf(buffer, used + PADDING);
    }

    private void writeBatch(Batch batch) {
        write(batch.size(), Integer.BYTES);
        write(batch.columnCount(), Integer.BYTES);
        write(batch.widths() == null ? 0 : 1, 1);
        if (batch.widths() != null) {
            writeInts(batch.widths(), batch.size());
        }
        for (Vector column : batch.columns()) {
            writeVector(column);
        }
    }

    private void writeVector(Vector vector) {
        int size = vector.size();
        if (vector instanceof NumberVector numbers) {
            writeHead(ColumnEncoding.NUMBERS, numbers.nulls(), size);
            write(numbers.kind().ordinal(), 1);
            writeLongs(numbers.values(), size);
        } else if (vector instanceof BytesVector text) {
            writeHead(ColumnEncoding.BYTES, text.nulls(), size);
            write(text.kind().ordinal(), 1);
            writeInts(text.lengths(), size);
            writeText(text);
        } else if (vector instanceof TupleVector tuples) {
            writeHead(ColumnEncoding.TUPLES, tuples.nulls(), size);
            writeBatch(tuples.fields());
        } else if (vector instanceof BagVector bags) {
            writeBags(ColumnEncoding.BAGS, bags);
        } else if (vector instanceof MapVector maps) {
            writeBags(ColumnEncoding.MAPS, maps.entries());
        } else if (vector instanceof ObjectVector) {
            writeHead(ColumnEncoding.OBJECTS, null, size);
            for (int i = 0; i < size; i++) {
                writeBoxed(vector.get(i));
            }
        } else {
            writeHead(ColumnEncoding.NULLS, null, size);
        }
    }

    private void writeHead(ColumnEncoding form, boolean @Nullable [] nulls, int size) {
        write(form.ordinal(), 1);
        write(nulls == null ? 0 : 1, 1);
        if (nulls != null) {
            reserve(size);
            for (int i = 0; i < size; i++) {
                buffer[used + i] = (byte) (nulls[i] ? 1 : 0);
            }
            used += size;
        }
    }

    private void writeBags(ColumnEncoding form, BagVector bags) {
        writeHead(form, bags.nulls(), bags.size());
        writeInts(bags.lengths(), bags.size());
        writeBatch(bags.compact().rows());
    }

    private void writeText(BytesVector text) {
        byte[] data = text.data();
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        reserve(Rows.sum(lengths, text.size()));
        // Values that follow one another, as a builder leaves them, are copied at once.
        for (int i = 0; i < text.size(); ) {
            int start = starts[i];
            int end = start + lengths[i++];
            while (i < text.size() && starts[i] == end) {
                end += lengths[i++];
            }
            Words.append(data, start, end - start, buffer, used);
            used += end - start;
        }
    }

    private void writeInts(int[] values, int count) {
        if (widened.length < count) {
            widened = new long[2 * count];
        }
        for (int i = 0; i < count; i++) {
            widened[i] = values[i];
        }
        writeLongs(widened, count);
    }

    /**
     * Writes the smallest value, a width in bytes, and then each value's difference from the smallest in that width.
     */
    private void writeLongs(long[] values, int count) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        int width = (Long.SIZE - Long.numberOfLeadingZeros(most - least) + 7) >> 3;
        write(least, Long.BYTES);
        write(width, 1);
        reserve((long) width * count);
        for (int i = 0; i < count; i++) {
            Words.write(buffer, used + i * width, values[i] - least);
        }
        used += width * count;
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
                write(((DateTime) value).getMillis(), Long.BYTES);
                DateTimeZone next = ((DateTime) value).getZone();
                write(next == zone ? 0 : 1, 1);
                if (next != zone) {
                    zone = next;
                    writeBytes(next.getID().getBytes(StandardCharsets.UTF_8));
                }
            }
            case TUPLE, BAG, MAP -> writeVector(VectorBuilder.of(value));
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
            buffer = Arrays.copyOf(buffer, Math.toIntExact(needed + Math.min(needed, 1 << 24)));
        }
    }
}

package trotter.engine.exchange;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;

/** Reads what {@link BlockEncoder} wrote. Text stays where it is in the block. */
public final class BlockDecoder {
    private static final List<BlockEncoder.ColumnEncoding> FORMS = List.of(BlockEncoder.ColumnEncoding.values());
    private static final List<Kind> KINDS = List.of(Kind.values());

    private final byte[] block;
    private int at;
    private @Nullable DateTimeZone zone;

    private final Iterator<LargeBag> largeBags;

    private BlockDecoder(byte[] block, List<LargeBag> largeBags) {
        this.block = block;
        this.largeBags = largeBags.iterator();
    }

    public static Batch decode(byte[] block, List<LargeBag> largeBags) {
        return largeBagCount(block) == FlatRows.MARK
                ? FlatRows.decode(block)
                : new BlockDecoder(block, largeBags).readBatch();
    }

    /** How many large bags follow the block. It is negative for a block of {@link FlatRows}. */
    public static int largeBagCount(byte[] block) {
        return (int) Words.read(block, block.length - BlockEncoder.PADDING);
    }

    private Batch readBatch() {
        int size = readInt();
        Vector[] columns = new Vector[readInt()];
        int[] widths = block[at++] == 0 ? null : readInts(size);
        for (int i = 0; i < columns.length; i++) {
            columns[i] = readVector(size);
        }
        return new Batch(size, columns, widths);
    }

    private Vector readVector(int size) {
        BlockEncoder.ColumnEncoding form = FORMS.get(block[at++]);
        boolean[] nulls = block[at++] == 0 ? null : readFlags(size);
        return switch (form) {
            case NULLS -> new NullVector(size);
            case NUMBERS -> new NumberVector(KINDS.get(block[at++]), size, readLongs(size), nulls);
            case BYTES -> readText(size, nulls);
            case TUPLES -> new TupleVector(readBatch(), nulls);
            case BAGS -> readBags(size, nulls);
            case MAPS -> new MapVector(readBags(size, nulls));
            case OBJECTS -> {
                @Nullable Object[] values = new Object[size];
                for (int i = 0; i < size; i++) {
                    values[i] = readBoxed();
                }
                yield new ObjectVector(size, values);
            }
        };
    }

    private Vector readText(int size, boolean @Nullable [] nulls) {
        Kind kind = KINDS.get(block[at++]);
        int[] lengths = readInts(size);
        int[] starts = new int[size];
        int next = at;
        for (int i = 0; i < size; i++) {
            starts[i] = next;
            next += lengths[i];
        }
        at = next;
        return new BytesVector(kind, size, block, starts, lengths, nulls);
    }

    private BagVector readBags(int size, boolean @Nullable [] nulls) {
        int[] lengths = readInts(size);
        return BagVector.consecutive(size, readBatch(), lengths, nulls);
    }

    private @Nullable Object readBoxed() {
        if (block[at] == BlockEncoder.LARGE_BAG) {
            at++;
            return largeBags.next();
        }
        Kind kind = KINDS.get(block[at++]);
        return switch (kind) {
            case NULL -> null;
            case CHARARRAY -> new String(readBytes(), StandardCharsets.UTF_8);
            case BYTEARRAY -> new Bytes(readBytes());
            case BIGINTEGER -> new BigInteger(readBytes());
            case BIGDECIMAL -> new BigDecimal(new BigInteger(readBytes()), readInt());
            case DATETIME -> new DateTime(readLong(), readZone());
            case TUPLE, BAG, MAP -> readVector(1).get(0);
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> NumberVector.box(kind, readLong());
        };
    }

    private @Nullable DateTimeZone readZone() {
        if (block[at++] != 0) {
            zone = DateTimeZone.forID(new String(readBytes(), StandardCharsets.UTF_8));
        }
        return zone;
    }

    private boolean[] readFlags(int count) {
        boolean[] flags = new boolean[count];
        for (int i = 0; i < count; i++) {
            flags[i] = block[at + i] != 0;
        }
        at += count;
        return flags;
    }

    private int[] readInts(int count) {
        int least = (int) readLong();
        int width = block[at++];
        long mask = Words.lowBytes(width);
        int[] values = new int[count];
        for (int i = 0; i < count; i++) {
            values[i] = least + (int) (Words.read(block, at + i * width) & mask);
        }
        at += width * count;
        return values;
    }

    private long[] readLongs(int count) {
        long least = readLong();
        int width = block[at++];
        long mask = Words.lowBytes(width);
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = least + (Words.read(block, at + i * width) & mask);
        }
        at += width * count;
        return values;
    }

    private byte[] readBytes() {
        int length = readInt();
        at += length;
        return Arrays.copyOfRange(block, at - length, at);
    }

    private int readInt() {
        at += Integer.BYTES;
        return (int) Words.read(block, at - Integer.BYTES);
    }

    private long readLong() {
        at += Long.BYTES;
        return Words.read(block, at - Long.BYTES);
    }
}

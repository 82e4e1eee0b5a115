package trotter.engine.exchange;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;

/** Reads what {@link BlockEncoder} wrote. Text stays where it is in the block. */
public final class BlockDecoder {
    private static final List<BlockEncoder.ColumnEncoding> FORMS = List.of(BlockEncoder.ColumnEncoding.values());
    private static final List<Kind> KINDS = List.of(Kind.values());

    private final byte[] block;
    private int at;
    private @Nullable DateTimeZone zone;

    private final Iterator<LargeBag> largeBags;

    private final IntFunction<@Nullable SharedDictionary> dictionaries;

    private BlockDecoder(byte[] block, List<LargeBag> largeBags, IntFunction<@Nullable SharedDictionary> dictionaries) {
        this.block = block;
        this.largeBags = largeBags.iterator();
        this.dictionaries = dictionaries;
    }

    /** Reads a block that has no codes. */
    public static Batch decode(byte[] block, List<LargeBag> largeBags) {
        return decode(block, largeBags, column -> null);
    }

    /** @param dictionaries gives the dictionary of each column that has codes */
    public static Batch decode(
            byte[] block, List<LargeBag> largeBags, IntFunction<@Nullable SharedDictionary> dictionaries) {
        return new BlockDecoder(block, largeBags, dictionaries).readBatch();
    }

    public static int rowCount(byte[] block) {
        return (int) Words.read(block, 0);
    }

    /** How many large bags follow the block. */
    public static int largeBagCount(byte[] block) {
        return (int) Words.read(block, block.length - BlockEncoder.PADDING);
    }

    private Batch readBatch() {
        int size = readInt();
        Vector[] columns = new Vector[readInt()];
        int[] widths = block[at++] == 0 ? null : readInts(size);
        for (int i = 0; i < columns.length; i++) {
            columns[i] = readVector(size, i);
        }
        return new Batch(size, columns, widths);
    }

    private Vector readVector(int size, int column) {
        BlockEncoder.ColumnEncoding form = FORMS.get(block[at++]);
        boolean[] nulls = block[at++] == 0 ? null : readFlags(size);
        return switch (form) {
            case NULLS -> new NullVector(size);
            case NUMBERS -> new NumberVector(KINDS.get(block[at++]), size, readLongs(size), nulls);
            case CODES -> Objects.requireNonNull(dictionaries.apply(column)).decode(readLongs(size));
            case FIXED_POINT ->
                FixedPointVector.of(Objects.requireNonNull(Unit.of(readBoxed())), size, readLongs(size), nulls);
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
        at = Rows.starts(lengths, size, at, starts, 0);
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
            case DATETIME -> new Timestamp(readLong(), readInt(), readZone());
            case TUPLE, BAG, MAP -> readVector(1, 0).get(0);
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE -> NumberVector.box(kind, readLong());
        };
    }

    private DateTimeZone readZone() {
        if (block[at++] != 0) {
            zone = DateTimeZone.forID(new String(readBytes(), StandardCharsets.UTF_8));
        }
        return Objects.requireNonNull(zone);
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
        int[] values = new int[count];
        at = NarrowNumbers.read(block, at, values);
        return values;
    }

    private long[] readLongs(int count) {
        long[] values = new long[count];
        at = NarrowNumbers.read(block, at, values);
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

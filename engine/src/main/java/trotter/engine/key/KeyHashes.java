package trotter.engine.key;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/**
 * Gives each row of keys a hash of 64 well-stirred bits. Equal keys get equal hashes, whatever vectors hold them and in
 * any JVM. It is unrelated to the hashes inside a {@link KeyTable}. One thread reuses it for batch after batch.
 */
public final class KeyHashes {
    static final long ODD = 0x9E3779B97F4A7C15L;
    private static final long OTHER_ODD = 0xD6E8FEB86659FD93L;

    private final List<ColumnWords> columns = new ArrayList<>();
    private final TextWords loader = new TextWords();
    private long[] second = {};
    private long[] hashes = {};

    /** The hash of each row, in an array that the next call reuses. */
    public long[] of(Batch keys) {
        int size = keys.size();
        if (hashes.length < size) {
            hashes = new long[size];
        }
        Arrays.fill(hashes, 0, size, 0);
        for (int i = 0; i < keys.columnCount(); i++) {
            if (i == columns.size()) {
                columns.add(new ColumnWords(this::digest));
            }
            Vector column = keys.encoded(i).loaded();
            if (column instanceof NumberVector numbers && numbers.nulls() == null && !numbers.isFloating()) {
                add(numbers.values(), factor(i), size, hashes);
            } else if (!(column instanceof NullVector)) {
                add(columns.get(i).of(column), factor(i), size, hashes);
            }
        }
        return hashes;
    }

    /** Gives each row a partition, from the high bits of its hash. */
    public void partition(Batch keys, int partitions, int[] target) {
        long[] all = of(keys);
        for (int row = 0, size = keys.size(); row < size; row++) {
            target[row] = (int) (((all[row] >>> 32) * partitions) >>> 32);
        }
    }

    /** Makes each of the high bits depend on every bit of a word. Zero stays zero. */
    static long stir(long word) {
        long product = (word ^ word >>> 32) * ODD;
        return (product ^ product >>> 32) * OTHER_ODD;
    }

    /** The same floats or doubles, in which all NaNs have the same bits. */
    static NumberVector withOneNaN(NumberVector numbers) {
        long[] values = new long[numbers.size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = Double.doubleToLongBits(numbers.doubleAt(row));
        }
        return new NumberVector(numbers.kind(), values.length, values, numbers.nulls());
    }

    /** A key's hash is a sum over its columns. Null adds nothing, so columns past the end of a row do not count. */
    private static void add(long[] digests, long factor, int size, long[] hashes) {
        for (int row = 0; row < size; row++) {
            hashes[row] += term(digests[row], factor);
        }
    }

    private static long term(long digest, long factor) {
        long stirred = stir(digest * factor);
        return stirred ^ stirred >>> 32;
    }

    private static long factor(int column) {
        return ODD + 2 * OTHER_ODD * column;
    }

    /** Reduces each value of a flat column to one word, which is zero for null. */
    private void digest(Vector column, long[] digests) {
        int size = column.size();
        if (column instanceof NumberVector numbers) {
            System.arraycopy((numbers.isFloating() ? withOneNaN(numbers) : numbers).values(), 0, digests, 0, size);
            if (numbers.nulls() != null) {
                TextWords.clear(digests, numbers.nulls(), size);
            }
        } else if (column instanceof FixedPointVector fixed) {
            digest(fixed.counts(), digests);
            if (fixed.unit() instanceof Unit.Decimal unit) {
                multiply(digests, size, decimalFactor(unit.scale()));
            }
        } else if (column instanceof BytesVector text) {
            digestText(text, digests);
        } else if (column instanceof TupleVector tuples) {
            System.arraycopy(new KeyHashes().of(tuples.fields()), 0, digests, 0, size);
        } else {
            for (int row = 0; row < size; row++) {
                digests[row] = digest(column.get(row));
            }
        }
    }

    /** Equal bigdecimals are the same count of the finest unit, also when that wraps around. */
    private static long decimalFactor(int scale) {
        return Unit.Decimal.powerOfTen((long) Unit.Decimal.DIGITS - scale);
    }

    private static void multiply(long[] digests, int size, long factor) {
        for (int row = 0; row < size; row++) {
            digests[row] *= factor;
        }
    }

    private void digestText(BytesVector text, long[] digests) {
        if (second.length < text.size()) {
            second = new long[text.size()];
        }
        int count = loader.load(text, digests, second);
        combine(digests, second, text.size());
        for (int i = 0; i < count; i++) {
            int row = loader.longRows[i];
            digests[row] = digest(text.data(), text.starts()[row], text.lengths()[row]);
        }
    }

    private static void combine(long[] first, long[] second, int size) {
        for (int row = 0; row < size; row++) {
            first[row] += stir(second[row]);
        }
    }

    private static long digest(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        Kind kind = Values.kindOf(value);
        long digest = 0;
        if (NumberVector.holds(kind)) {
            return kind.isFloating()
                    ? Double.doubleToLongBits(((Number) value).doubleValue())
                    : NumberVector.unbox(value);
        } else if (value instanceof String || value instanceof Bytes) {
            byte[] bytes = value instanceof Bytes raw ? raw.array() : ((String) value).getBytes(StandardCharsets.UTF_8);
            return digest(bytes, 0, bytes.length);
        } else if (value instanceof Timestamp time) {
            return time.epochMicros();
        } else if (value instanceof BigDecimal decimal) {
            BigDecimal plain = decimal.scale() > Unit.Decimal.DIGITS ? decimal.stripTrailingZeros() : decimal;
            return plain.unscaledValue().longValue() * decimalFactor(plain.scale());
        } else if (value instanceof Tuple tuple) {
            for (int i = 0; i < tuple.size(); i++) {
                digest += term(digest(tuple.get(i)), factor(i));
            }
            return digest;
        }
        BoxedKeys words = new BoxedKeys(new ObjectVector(1, new Object[] {value}), row -> true);
        return KeyWords.hash(words.words, 0, words.offsets[1]);
    }

    private static long digest(byte[] data, int start, int length) {
        if (length <= TextWords.MOST_BYTES) {
            long second = Words.readUpTo(data, start + Long.BYTES, length - Long.BYTES);
            return Words.readUpTo(data, start, length) + stir(second | (length + 1L) << TextWords.LENGTH_SHIFT);
        }
        long digest = length;
        for (int done = 0; done < length - Long.BYTES; done += Long.BYTES) {
            digest = stir(digest + Words.read(data, start + done));
        }
        return digest + Words.read(data, start + length - Long.BYTES);
    }
}

package trotter.engine.key;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/**
 * The rows of a batch as runs of words that are equal exactly when the rows are, whatever vectors hold them.
 *
 * <p>Each value starts with a word whose low byte is a tag. An int, a boolean or a long of 56 bits fits in the rest of
 * that word, as do the first seven bytes of short text. So most keys take one or two words. One object is reused for
 * batch after batch.
 */
public final class EqualityKeys {
    private static final int WIDE_LONG = 0x20;
    private static final int TEXT = 0x80;
    private static final int CHARARRAY = 0x40;
    private static final int LONG_TEXT = 0x3F;

    int size;
    long[] words = new long[0];

    /** Where each row's words start, and one more entry for the end. */
    int[] offsets = new int[1];

    long[] hashes = new long[0];
    private int[] cursors = new int[0];

    public void encode(Batch keys) {
        size = keys.size();
        if (cursors.length < size) {
            cursors = new int[size];
            offsets = new int[size + 1];
            hashes = new long[size];
        }
        List<Part> parts = new ArrayList<>();
        addParts(keys, keys.widths(), parts);
        Arrays.fill(cursors, 0, size, 0);
        for (Part part : parts) {
            part.measure(cursors, size);
        }
        int total = layOut();
        if (words.length < total) {
            words = new long[total + total / 4];
        }
        for (Part part : parts) {
            part.write(words, cursors, size);
        }
        hash();
    }

    /** A partition for each row. It uses other bits of the hash than a {@link KeyTable} does. */
    public void partition(int partitions, int[] target, int at) {
        for (int i = 0; i < size; i++) {
            target[at + i] = (int) (((hashes[i] >>> 32) * partitions) >>> 32);
        }
    }

    private int layOut() {
        int total = 0;
        for (int i = 0; i < size; i++) {
            int length = cursors[i];
            cursors[i] = total;
            total += length;
            offsets[i + 1] = total;
        }
        return total;
    }

    private void hash() {
        for (int i = 0; i < size; i++) {
            long hash = 0x243F6A8885A308D3L;
            for (int at = offsets[i]; at < offsets[i + 1]; at++) {
                hash = (hash ^ words[at]) * 0x9E3779B97F4A7C15L;
                hash ^= hash >>> 32;
            }
            hash *= 0xD6E8FEB86659FD93L;
            hashes[i] = hash ^ (hash >>> 32);
        }
    }

    private static void addParts(Batch rows, int @Nullable [] widths, List<Part> parts) {
        for (int i = 0; i < rows.columns().length; i++) {
            Vector column = rows.column(i);
            Presence presence = new Presence(widths, i);
            if (column instanceof NumberVector numbers) {
                parts.add(new Numbers(numbers, presence));
            } else if (column instanceof BytesVector text) {
                parts.add(new Text(text, presence));
            } else if (column instanceof TupleVector tuples) {
                int[] fields = new int[rows.size()];
                for (int row = 0; row < fields.length; row++) {
                    fields[row] = tuples.isNull(row) ? 0 : tuples.fields().width(row);
                }
                parts.add(new TupleHeads(tuples, fields, presence));
                addParts(tuples.fields(), fields, parts);
            } else {
                parts.add(Boxed.of(column, presence));
            }
        }
    }

    private static int numberWords(Kind kind, long value) {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE || value << 8 >> 8 != value ? 2 : 1;
    }

    private static int writeNumber(Kind kind, long value, long[] words, int at) {
        if (numberWords(kind, value) == 1) {
            words[at] = value << 8 | kind.ordinal();
            return at + 1;
        }
        words[at] = WIDE_LONG | kind.ordinal();
        // All NaNs are one key.
        words[at + 1] = kind == Kind.LONG ? value : Double.doubleToLongBits(Double.longBitsToDouble(value));
        return at + 2;
    }

    private static int textWords(int length) {
        return length < LONG_TEXT ? 1 + (length >> 3) : 1 + ((length + 7) >>> 3);
    }

    private static int writeText(int tag, byte[] data, int start, int length, long[] words, int first) {
        int at = first;
        int done = 0;
        if (length < LONG_TEXT) {
            words[at++] = Words.readUpTo(data, start, length) << 8 | tag | length;
            done = 7;
        } else {
            words[at++] = (long) length << 8 | tag | LONG_TEXT;
        }
        for (; done < length; done += Long.BYTES) {
            words[at++] = Words.readUpTo(data, start + done, length - done);
        }
        return at;
    }

    private static int textTag(Kind kind) {
        return kind == Kind.CHARARRAY ? TEXT | CHARARRAY : TEXT;
    }

    private static long head(Kind kind, int count) {
        return (long) count << 8 | kind.ordinal();
    }

    /** A null is one zero word. A field past the end of its row is no word at all. */
    private record Presence(int @Nullable [] widths, int column) {
        int nullWords(int row) {
            return widths == null || column < widths[row] ? 1 : 0;
        }

        void writeNull(int row, long[] words, int[] cursors) {
            if (nullWords(row) > 0) {
                words[cursors[row]++] = 0;
            }
        }
    }

    /** One column's share of every row. */
    private sealed interface Part {
        void measure(int[] lengths, int size);

        void write(long[] words, int[] cursors, int size);
    }

    private record Numbers(NumberVector numbers, Presence presence) implements Part {
        @Override
        public void measure(int[] lengths, int size) {
            Kind kind = numbers.kind();
            long[] values = numbers.values();
            for (int i = 0; i < size; i++) {
                lengths[i] += numbers.isNull(i) ? presence.nullWords(i) : numberWords(kind, values[i]);
            }
        }

        @Override
        public void write(long[] words, int[] cursors, int size) {
            Kind kind = numbers.kind();
            long[] values = numbers.values();
            for (int i = 0; i < size; i++) {
                if (numbers.isNull(i)) {
                    presence.writeNull(i, words, cursors);
                } else {
                    cursors[i] = writeNumber(kind, values[i], words, cursors[i]);
                }
            }
        }
    }

    private record Text(BytesVector text, Presence presence) implements Part {
        @Override
        public void measure(int[] lengths, int size) {
            int[] bytes = text.lengths();
            for (int i = 0; i < size; i++) {
                lengths[i] += text.isNull(i) ? presence.nullWords(i) : textWords(bytes[i]);
            }
        }

        @Override
        public void write(long[] words, int[] cursors, int size) {
            int tag = textTag(text.kind());
            byte[] data = text.data();
            int[] starts = text.starts();
            int[] lengths = text.lengths();
            for (int i = 0; i < size; i++) {
                if (text.isNull(i)) {
                    presence.writeNull(i, words, cursors);
                } else {
                    cursors[i] = writeText(tag, data, starts[i], lengths[i], words, cursors[i]);
                }
            }
        }
    }

    private record TupleHeads(TupleVector tuples, int[] widths, Presence presence) implements Part {
        @Override
        public void measure(int[] lengths, int size) {
            for (int i = 0; i < size; i++) {
                lengths[i] += tuples.isNull(i) ? presence.nullWords(i) : 1;
            }
        }

        @Override
        public void write(long[] words, int[] cursors, int size) {
            for (int i = 0; i < size; i++) {
                if (tuples.isNull(i)) {
                    presence.writeNull(i, words, cursors);
                } else {
                    words[cursors[i]++] = head(Kind.TUPLE, widths[i]);
                }
            }
        }
    }

    /** Any other column, encoded ahead one value at a time. */
    private static final class Boxed implements Part {
        private long[] encoded = new long[16];
        private int used;
        private final int[] ends;

        private Boxed(int size) {
            ends = new int[size + 1];
        }

        static Boxed of(Vector column, Presence presence) {
            Boxed boxed = new Boxed(column.size());
            for (int i = 0; i < column.size(); i++) {
                if (!column.isNull(i) || presence.nullWords(i) > 0) {
                    boxed.add(column.get(i));
                }
                boxed.ends[i + 1] = boxed.used;
            }
            return boxed;
        }

        @Override
        public void measure(int[] lengths, int size) {
            for (int i = 0; i < size; i++) {
                lengths[i] += ends[i + 1] - ends[i];
            }
        }

        @Override
        public void write(long[] words, int[] cursors, int size) {
            for (int i = 0; i < size; i++) {
                for (int at = ends[i]; at < ends[i + 1]; at++) {
                    words[cursors[i]++] = encoded[at];
                }
            }
        }

        private void add(@Nullable Object value) {
            reserve(2);
            if (value == null) {
                encoded[used++] = 0;
                return;
            }
            Kind kind = Values.kindOf(value);
            switch (kind) {
                case CHARARRAY -> addText(kind, ((String) value).getBytes(StandardCharsets.UTF_8));
                case BYTEARRAY -> addText(kind, ((Bytes) value).array());
                case DATETIME -> addAll(kind, ((DateTime) value).getMillis());
                case BIGINTEGER -> addAll(kind, new Bytes(((BigInteger) value).toByteArray()));
                case BIGDECIMAL -> {
                    BigDecimal plain = ((BigDecimal) value).stripTrailingZeros();
                    addAll(kind, plain.scale(), plain.unscaledValue());
                }
                case TUPLE -> addAll(kind, ((Tuple) value).fields());
                case BAG, MAP -> addAll(kind, (Object[]) Values.sortedItems(value));
                default -> used = writeNumber(kind, NumberVector.unbox(value), encoded, used);
            }
        }

        private void addAll(Kind kind, @Nullable Object... items) {
            encoded[used++] = head(kind, items.length);
            for (Object item : items) {
                add(item);
            }
        }

        private void addText(Kind kind, byte[] bytes) {
            reserve(textWords(bytes.length));
            used = writeText(textTag(kind), bytes, 0, bytes.length, encoded, used);
        }

        private void reserve(int more) {
            if (used + more > encoded.length) {
                encoded = Arrays.copyOf(encoded, Math.max(used + more, 2 * used));
            }
        }
    }
}

package trotter.engine.key;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/**
 * The rows of a batch as runs of {@link KeyWords} that are equal exactly when the rows are, whatever vectors hold them,
 * each with its hash. They are made column by column. One object is reused for batch after batch.
 */
public final class EqualityKeys {
    int size;
    long[] words = new long[0];

    /** Where each row's words start, and one more entry for the end. */
    int[] offsets = new int[1];

    long[] hashes = new long[0];

    /** How many words each row has so far. */
    private int[] lengths = new int[0];

    public void encode(Batch keys) {
        size = keys.size();
        if (lengths.length < size) {
            lengths = new int[size];
            offsets = new int[size + 1];
            hashes = new long[size];
        }
        List<Part> parts = new ArrayList<>();
        addParts(keys, keys.widths(), parts);
        for (Part part : parts) {
            part.measure();
        }
        layOut();
        for (Part part : parts) {
            part.write();
        }
        finishHashes();
    }

    /** A partition for each row. It uses other bits of the hash than a {@link KeyTable} does. */
    public void partition(int partitions, int[] target) {
        for (int i = 0; i < size; i++) {
            target[i] = (int) (((hashes[i] >>> 32) * partitions) >>> 32);
        }
    }

    private void layOut() {
        int total = 0;
        for (int i = 0; i < size; i++) {
            total += lengths[i];
            offsets[i + 1] = total;
            lengths[i] = 0;
            hashes[i] = 0;
        }
        if (words.length < total) {
            words = new long[total + total / 4];
        }
    }

    private void finishHashes() {
        for (int i = 0; i < size; i++) {
            hashes[i] = KeyWords.finish(hashes[i]);
            lengths[i] = 0;
        }
    }

    private void addParts(Batch rows, int @Nullable [] widths, List<Part> parts) {
        for (int i = 0; i < rows.columns().length; i++) {
            Vector column = rows.column(i);
            if (column instanceof NumberVector numbers) {
                parts.add(new Numbers(numbers, widths, i));
            } else if (column instanceof BytesVector text) {
                parts.add(new Text(text, widths, i));
            } else if (column instanceof TupleVector tuples) {
                TupleHeads heads = new TupleHeads(tuples, widths, i);
                parts.add(heads);
                addParts(tuples.fields(), heads.fieldCounts, parts);
            } else {
                parts.add(new Boxed(column, widths, i));
            }
        }
    }

    /** One column's share of every row. A field past the end of its row has no words at all. */
    private abstract class Part {
        private final int @Nullable [] widths;
        private final int column;

        Part(int @Nullable [] widths, int column) {
            this.widths = widths;
            this.column = column;
        }

        /** Adds to each row's length. */
        abstract void measure();

        abstract void write();

        final boolean isPresent(int row) {
            return widths == null || column < widths[row];
        }

        final int nullWords(int row) {
            return isPresent(row) ? 1 : 0;
        }

        final void writeNull(int row) {
            if (isPresent(row)) {
                words[end(row)] = 0;
                lengths[row]++;
            }
        }

        final int end(int row) {
            return offsets[row] + lengths[row];
        }

        /** Takes the words that were just written into a row, up to a position. */
        final void take(int row, int to) {
            for (int at = end(row); at < to; at++) {
                hashes[row] += KeyWords.hash(words[at], lengths[row]++);
            }
        }
    }

    private final class Numbers extends Part {
        private final NumberVector numbers;

        Numbers(NumberVector numbers, int @Nullable [] widths, int column) {
            super(widths, column);
            this.numbers = numbers;
        }

        @Override
        void measure() {
            Kind kind = numbers.kind();
            long[] values = numbers.values();
            for (int i = 0; i < size; i++) {
                lengths[i] += numbers.isNull(i) ? nullWords(i) : KeyWords.numberWords(kind, values[i]);
            }
        }

        @Override
        void write() {
            Kind kind = numbers.kind();
            long[] values = numbers.values();
            for (int i = 0; i < size; i++) {
                if (numbers.isNull(i)) {
                    writeNull(i);
                    continue;
                }
                int at = end(i);
                int count = KeyWords.writeNumber(kind, values[i], words, at) - at;
                hashes[i] += KeyWords.hash(words[at], lengths[i])
                        + (count > 1 ? KeyWords.hash(words[at + 1], lengths[i] + 1) : 0);
                lengths[i] += count;
            }
        }
    }

    private final class Text extends Part {
        private final BytesVector text;

        Text(BytesVector text, int @Nullable [] widths, int column) {
            super(widths, column);
            this.text = text;
        }

        @Override
        void measure() {
            int[] bytes = text.lengths();
            for (int i = 0; i < size; i++) {
                lengths[i] += text.isNull(i) ? nullWords(i) : KeyWords.textWords(bytes[i]);
            }
        }

        @Override
        void write() {
            int tag = KeyWords.textTag(text.kind());
            byte[] data = text.data();
            int[] starts = text.starts();
            int[] bytes = text.lengths();
            for (int i = 0; i < size; i++) {
                int start = starts[i];
                int length = bytes[i];
                if (text.isNull(i)) {
                    writeNull(i);
                } else if (length > KeyWords.SHORT_TEXT || start > data.length - Words.SLACK) {
                    take(i, KeyWords.writeText(tag, data, start, length, words, end(i)));
                } else {
                    // The same words with no branch on the length: those not needed are zero, and are overwritten.
                    long first = (Words.read(data, start) & Words.lowBytes(length)) << 8 | tag | length;
                    long second = Words.read(data, start + 7) & Words.lowBytes(length - 7);
                    long third = Words.read(data, start + 15) & Words.lowBytes(length - 15);
                    int last = length >> 3;
                    int place = lengths[i];
                    int at = offsets[i] + place;
                    words[at + last] = third;
                    words[at + ((last + 1) >> 1)] = second;
                    words[at] = first;
                    hashes[i] += KeyWords.hash(first, place)
                            + KeyWords.hash(second, place + 1)
                            + KeyWords.hash(third, place + 2);
                    lengths[i] = place + last + 1;
                }
            }
        }
    }

    private final class TupleHeads extends Part {
        private final TupleVector tuples;
        final int[] fieldCounts = new int[size];

        TupleHeads(TupleVector tuples, int @Nullable [] widths, int column) {
            super(widths, column);
            this.tuples = tuples;
            for (int i = 0; i < size; i++) {
                fieldCounts[i] = tuples.isNull(i) ? 0 : tuples.fields().width(i);
            }
        }

        @Override
        void measure() {
            for (int i = 0; i < size; i++) {
                lengths[i] += nullWords(i);
            }
        }

        @Override
        void write() {
            for (int i = 0; i < size; i++) {
                if (tuples.isNull(i)) {
                    writeNull(i);
                } else {
                    words[end(i)] = KeyWords.head(Kind.TUPLE, fieldCounts[i]);
                    take(i, end(i) + 1);
                }
            }
        }
    }

    private final class Boxed extends Part {
        private final BoxedKeys encoded;

        Boxed(Vector values, int @Nullable [] widths, int column) {
            super(widths, column);
            this.encoded = new BoxedKeys(values, this::isPresent);
        }

        @Override
        void measure() {
            for (int i = 0; i < size; i++) {
                lengths[i] += encoded.offsets[i + 1] - encoded.offsets[i];
            }
        }

        @Override
        void write() {
            for (int i = 0; i < size; i++) {
                int count = encoded.offsets[i + 1] - encoded.offsets[i];
                System.arraycopy(encoded.words, encoded.offsets[i], words, end(i), count);
                take(i, end(i) + count);
            }
        }
    }
}

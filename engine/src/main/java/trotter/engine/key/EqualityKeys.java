package trotter.engine.key;

import java.util.ArrayList;
import java.util.Arrays;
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
final class EqualityKeys {
    private static final int MOST_STRIDE = 12;
    private static final int SHORT_TEXT_WORDS = 3;

    int size;
    long[] words = new long[0];

    /** Where each row's words start, and one more entry for the end. There may be unused words between rows. */
    int[] offsets = new int[1];

    long[] hashes = new long[0];

    /** How many words each row has so far. */
    int[] lengths = new int[0];

    /** The room that each row has in {@link #offsets}, or zero if each has only what it needs. */
    private int stride;

    void encode(Batch keys) {
        size = keys.size();
        if (lengths.length < size) {
            lengths = new int[size];
            offsets = new int[size + 1];
            hashes = new long[size];
            stride = 0;
        }
        List<Part> parts = new ArrayList<>();
        addParts(keys, keys.widths(), parts);
        Arrays.fill(lengths, 0, size, 0);
        Arrays.fill(hashes, 0, size, 0);
        layOut(parts);
        for (Part part : parts) {
            part.write();
        }
        finishHashes();
    }

    /** Sets the offsets. If all keys are short, every row gets the same room, which saves a pass to measure them. */
    private void layOut(List<Part> parts) {
        long most = 0;
        for (Part part : parts) {
            most += part.mostWords();
        }
        if (most > MOST_STRIDE || most == 0) {
            parts.forEach(Part::measure);
            pack();
        } else if (most != stride) {
            stride = (int) most;
            Arrays.setAll(offsets, row -> row * stride);
        }
        if (words.length < offsets[size]) {
            words = new long[offsets[size] + offsets[size] / 4];
        }
    }

    private void pack() {
        stride = 0;
        int total = 0;
        for (int i = 0; i < size; i++) {
            total += lengths[i];
            offsets[i + 1] = total;
            lengths[i] = 0;
        }
    }

    private void finishHashes() {
        for (int i = 0; i < size; i++) {
            hashes[i] = KeyWords.finish(hashes[i]);
        }
    }

    private void addParts(Batch rows, int @Nullable [] widths, List<Part> parts) {
        for (int i = 0; i < rows.columnCount(); i++) {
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

    /** Encodes one column of every row. A field past the end of its row has no words at all. */
    private abstract class Part {
        private final int @Nullable [] widths;
        private final int column;

        Part(int @Nullable [] widths, int column) {
            this.widths = widths;
            this.column = column;
        }

        /** An upper bound on the column's words in any row. */
        abstract int mostWords();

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

        /** Adds the words just written, up to position {@code to}, to a row's length and hash. */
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
        int mostWords() {
            return 2;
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
        int mostWords() {
            int[] bytes = text.lengths();
            int over = 0;
            for (int i = 0; i < size; i++) {
                over |= KeyWords.SHORT_TEXT - bytes[i];
            }
            return over < 0 ? Integer.MAX_VALUE : SHORT_TEXT_WORDS;
        }

        @Override
        void measure() {
            int[] bytes = text.lengths();
            for (int i = 0; i < size; i++) {
                lengths[i] += text.isNull(i) ? nullWords(i) : KeyWords.textWords(bytes[i]);
            }
        }

        private void writeSlowly(int row, int tag) {
            if (text.isNull(row)) {
                writeNull(row);
            } else {
                take(
                        row,
                        KeyWords.writeText(tag, text.data(), text.starts()[row], text.lengths()[row], words, end(row)));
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
                if (text.isNull(i) || length > KeyWords.SHORT_TEXT || start > data.length - Words.SLACK) {
                    writeSlowly(i, tag);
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
        int mostWords() {
            return 1;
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
        int mostWords() {
            return Integer.MAX_VALUE;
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

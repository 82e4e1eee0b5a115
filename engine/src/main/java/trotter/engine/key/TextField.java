package trotter.engine.key;

import java.io.Reader;
import java.util.Arrays;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/**
 * Text in two whole words, as {@link TextWords} gives them. Text that is too long for that is numbered in a table of its
 * own, and its words are that number and a mark.
 *
 * @param word the first of the two
 */
record TextField(Kind kind, int word, GeneralTable longTexts) implements KeyField {
    private static final long LONG_TEXT = -1;

    @Override
    public Reader reader(boolean adding) {
        TextWords loader = new TextWords();
        KeyTable.Finder numbering = adding ? longTexts::add : longTexts.finder();
        return (column, target) -> {
            long[] first = target.words[word];
            long[] second = target.words[word + 1];
            if (!(column.flat() instanceof BytesVector text)) {
                Arrays.fill(first, 0, column.size(), 0);
                Arrays.fill(second, 0, column.size(), 0);
                return;
            }
            int count = loader.load(text, first, second);
            if (count > 0) {
                int[] numbers = new int[count];
                numbering.find(Batch.of(count, text.gather(loader.longRows, count)), numbers);
                for (int i = 0; i < count; i++) {
                    first[loader.longRows[i]] = numbers[i];
                    second[loader.longRows[i]] = LONG_TEXT;
                }
            }
        };
    }

    @Override
    public Vector unpack(long[] entries, int width, int count) {
        BytesVector rest = longTexts.keys().column(0) instanceof BytesVector text ? text : null;
        int restBytes = rest == null ? 0 : (int) Rows.sum(rest.lengths(), rest.size());
        int used = Math.multiplyExact(2 * Long.BYTES, count);
        byte[] data = new byte[Math.addExact(used, restBytes + Words.SLACK)];
        int[] starts = new int[count];
        int[] lengths = new int[count];
        boolean[] nulls = null;
        if (unpack(entries, word, width, count, data, starts, lengths) < 0) {
            if (rest != null) {
                System.arraycopy(rest.data(), 0, data, used, restBytes);
            }
            for (int key = 0; key < count; key++) {
                if (rest != null && lengths[key] < -1) {
                    int number = (int) entries[key * width + word];
                    starts[key] = used + rest.starts()[number];
                    lengths[key] = rest.lengths()[number];
                } else if (lengths[key] < 0) {
                    nulls = nulls == null ? new boolean[count] : nulls;
                    nulls[key] = true;
                    lengths[key] = 0;
                }
            }
        }
        return new BytesVector(kind, count, data, starts, lengths, nulls);
    }

    @Override
    public long bytes() {
        return longTexts.bytes();
    }

    /** It gives null the length -1 and long text -2, and returns a negative number if there is either. */
    private static int unpack(
            long[] entries, int word, int width, int count, byte[] data, int[] starts, int[] lengths) {
        int signs = 0;
        for (int key = 0; key < count; key++) {
            long second = entries[key * width + word + 1];
            starts[key] = 2 * Long.BYTES * key;
            Words.write(data, starts[key], entries[key * width + word]);
            Words.write(data, starts[key] + Long.BYTES, second);
            lengths[key] = (int) (second >> TextWords.LENGTH_SHIFT) - 1;
            signs |= lengths[key];
        }
        return signs;
    }
}

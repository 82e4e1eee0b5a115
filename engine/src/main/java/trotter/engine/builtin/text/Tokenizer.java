package trotter.engine.builtin.text;

import java.util.Arrays;
import java.util.StringTokenizer;
import trotter.engine.builtin.call.Pieces;
import trotter.engine.builtin.call.Slice;

/** Cuts text at any of a set of characters. */
final class Tokenizer {
    private static final int STRETCH = 1024;

    private final String delimiters;
    private final boolean ascii;
    /** One for each byte that belongs to a word. */
    private final byte[] inWord = new byte[256];
    /** Where words start and end, in turn. */
    private final int[] edges = new int[STRETCH + 2];

    Tokenizer(String delimiters) {
        this.delimiters = delimiters;
        Slice bytes = Slice.of(delimiters);
        ascii = bytes.isAscii();
        Arrays.fill(inWord, (byte) 1);
        for (byte delimiter : bytes.data()) {
            inWord[delimiter & 0xFF] = 0;
        }
    }

    void cut(Slice text, Pieces words) {
        if (ascii) {
            cutInPlace(text.data(), text.start(), text.end(), words);
            return;
        }
        for (StringTokenizer tokens = new StringTokenizer(text.toString(), delimiters); tokens.hasMoreTokens(); ) {
            words.add(Slice.of(tokens.nextToken()));
        }
    }

    private void cutInPlace(byte[] data, int start, int end, Pieces words) {
        int open = 0;
        for (int from = start; from < end; from += STRETCH) {
            int count = findEdges(data, from, Math.min(end, from + STRETCH), open);
            for (int edge = 1; edge < count; edge += 2) {
                words.add(data, edges[edge - 1], edges[edge]);
            }
            open = count & 1;
            edges[0] = edges[count - open];
        }
        if (open == 1) {
            words.add(data, edges[0], end);
        }
    }

    /** Finds where words start and end, without branching on the text, since those branches could not be predicted. */
    private int findEdges(byte[] data, int from, int to, int open) {
        int count = open;
        int previous = open;
        for (int at = from; at < to; at++) {
            int current = inWord[data[at] & 0xFF];
            edges[count] = at;
            count += current ^ previous;
            previous = current;
        }
        return count;
    }
}

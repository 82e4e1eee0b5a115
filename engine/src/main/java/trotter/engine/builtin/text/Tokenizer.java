package trotter.engine.builtin.text;

import java.util.StringTokenizer;
import trotter.engine.builtin.call.Pieces;
import trotter.engine.builtin.call.Slice;
import trotter.engine.text.Utf8;
import trotter.engine.vector.Words;

/** Cuts text at any of a set of characters. */
final class Tokenizer {
    private final String delimiters;
    private final boolean ascii;
    private final boolean[] isDelimiter = new boolean[256];

    /** Adding one of these to ASCII sets the high bit of each byte that is at least the lowest delimiter, or past the highest. */
    private final long fromLowest;

    private final long pastHighest;

    Tokenizer(String delimiters) {
        this.delimiters = delimiters;
        Slice bytes = Slice.of(delimiters);
        ascii = bytes.isAscii();
        int lowest = 0x7F;
        int highest = 0;
        for (byte delimiter : bytes.data()) {
            isDelimiter[delimiter & 0xFF] = true;
            lowest = Math.min(lowest, delimiter);
            highest = Math.max(highest, delimiter);
        }
        fromLowest = Words.repeat((byte) (0x80 - lowest));
        pastHighest = Words.repeat((byte) (0x7F - highest));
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
        int word = start;
        for (int from = start; from < end; from += Long.SIZE) {
            for (long places = candidates(data, from, Math.min(end - from, Long.SIZE));
                    places != 0;
                    places &= places - 1) {
                int at = from + Long.numberOfTrailingZeros(places);
                if (isDelimiter[data[at] & 0xFF]) {
                    if (at > word) {
                        words.add(data, word, at);
                    }
                    word = at + 1;
                }
            }
        }
        if (end > word) {
            words.add(data, word, end);
        }
    }

    /** A bit for each of 1 to 64 bytes, which is set if the byte may be a delimiter. Most letters are ruled out. */
    private long candidates(byte[] data, int from, int count) {
        long places = 0;
        for (int i = 0; i < count; i += Long.BYTES) {
            long low = (from + i <= data.length - Long.BYTES
                            ? Words.read(data, from + i)
                            : Words.readUpTo(data, from + i, count - i))
                    & ~Utf8.HIGH_BITS;
            long inRange = (low + fromLowest) & ~(low + pastHighest) & Utf8.HIGH_BITS;
            // The product has the eight high bits side by side at its top.
            places |= (inRange * 0x0002040810204081L) >>> 56 << i;
        }
        return places & (-1L >>> (Long.SIZE - count));
    }
}

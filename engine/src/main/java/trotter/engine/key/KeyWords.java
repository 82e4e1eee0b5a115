package trotter.engine.key;

import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/**
 * The words that stand for one value in an {@link EqualityKeys}.
 *
 * <p>A value starts with a word whose low byte is a tag; a null is one word of zero. An int, a boolean or a long of 56
 * bits fits in the rest of that word, as do the first seven bytes of short text. So most values take one or two words.
 */
final class KeyWords {
    /** Text of up to this many bytes takes at most three words. */
    static final int SHORT_TEXT = 23;

    private static final int WIDE_NUMBER = 0x20;
    private static final int TEXT = 0x80;
    private static final int CHARARRAY = 0x40;

    private KeyWords() {}

    static int numberWords(Kind kind, long value) {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE || value << 8 >> 8 != value ? 2 : 1;
    }

    /** Returns where the next value starts. */
    static int writeNumber(Kind kind, long value, long[] words, int at) {
        if (numberWords(kind, value) == 1) {
            words[at] = value << 8 | kind.ordinal();
            return at + 1;
        }
        words[at] = WIDE_NUMBER | kind.ordinal();
        // All NaNs are one key.
        words[at + 1] = kind == Kind.LONG ? value : Double.doubleToLongBits(Double.longBitsToDouble(value));
        return at + 2;
    }

    static int textTag(Kind kind) {
        return kind == Kind.CHARARRAY ? TEXT | CHARARRAY : TEXT;
    }

    static int textWords(int length) {
        return length <= SHORT_TEXT ? 1 + (length >> 3) : 1 + ((length + 7) >>> 3);
    }

    /** Returns where the next value starts. */
    static int writeText(int tag, byte[] data, int start, int length, long[] words, int first) {
        int at = first;
        int done = 0;
        if (length <= SHORT_TEXT) {
            words[at++] = Words.readUpTo(data, start, length) << 8 | tag | length;
            done = 7;
        } else {
            words[at++] = (long) length << 8 | tag | (SHORT_TEXT + 1);
        }
        for (; done < length; done += Long.BYTES) {
            words[at++] = Words.readUpTo(data, start + done, length - done);
        }
        return at;
    }

    /** The first word of a tuple, or of another value that is made of several. */
    static long head(Kind kind, int count) {
        return (long) count << 8 | kind.ordinal();
    }

    /** What a word at a place in its key adds to the key's hash. A word of zero adds nothing. */
    static long hash(long word, int place) {
        long factor = 0x9E3779B97F4A7C15L + place * 0xD6E8FEB86659FD92L;
        return word * factor ^ Math.multiplyHigh(word, factor);
    }

    /** Stirs the sum of a key's words' hashes, so that any of its bits can be used. */
    static long finish(long sum) {
        long hash = (sum ^ (sum >>> 32)) * 0xD6E8FEB86659FD93L;
        return hash ^ (hash >>> 32);
    }

    /** The hash of a whole key. */
    static long hash(long[] words, int from, int length) {
        long sum = 0;
        for (int place = 0; place < length; place++) {
            sum += hash(words[from + place], place);
        }
        return finish(sum);
    }
}

package trotter.formats.text;

import trotter.engine.text.Utf8;
import trotter.engine.vector.Words;

/** Finds bytes in a block of text, a word at a time. A result has one bit for each byte, with the first byte lowest. */
final class BlockMasks {
    static final int BLOCK = 64;
    static final long QUOTES = 0x2222222222222222L;

    private static final long ONES = 0x0101010101010101L;
    private static final long PAST_CARRIAGE_RETURN = 0x0E0E0E0E0E0E0E0EL;

    private BlockMasks() {}

    /** The bytes up to a carriage return, which include tabs and line ends, and a few others. */
    static long controls(byte[] bytes, int at) {
        long marks = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            marks = marks >>> 1 | (controls(Words.read(bytes, at + i)) & Utf8.HIGH_BITS);
        }
        return inByteOrder(marks);
    }

    /** The same, and also the byte that a word repeats. */
    static long controlsOr(long repeated, byte[] bytes, int at) {
        long marks = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            long word = Words.read(bytes, at + i);
            marks = marks >>> 1 | ((zeros(word ^ repeated) | controls(word)) & Utf8.HIGH_BITS);
        }
        return inByteOrder(marks);
    }

    /** Exactly the double quotes. */
    static long quotes(byte[] bytes, int at) {
        long marks = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            marks = marks >>> 1 | Words.matches(Words.read(bytes, at + i), QUOTES);
        }
        return inByteOrder(marks);
    }

    /** The bytes that have an odd number of the block's quotes up to them. */
    static long oddPrefixes(long quotes) {
        long bits = quotes;
        for (int shift = 1; shift < BLOCK; shift *= 2) {
            bits ^= bits << shift;
        }
        return bits;
    }

    /** Whether a range of any length has a double quote. */
    static boolean hasQuote(byte[] bytes, int from, int to) {
        int words = (to - from) / Long.BYTES;
        int rest = from + words * Long.BYTES;
        long found = Words.matches(Words.readUpTo(bytes, rest, to - rest), QUOTES);
        for (int i = 0; i < words; i++) {
            found |= zeros(Words.read(bytes, from + i * Long.BYTES) ^ QUOTES);
        }
        return (found & Utf8.HIGH_BITS) != 0;
    }

    /** Sets the high bit of each byte up to a carriage return, and perhaps that of the byte after it. */
    private static long controls(long word) {
        return (word - PAST_CARRIAGE_RETURN) & ~word;
    }

    /** Sets the high bit of each byte that is zero, and perhaps that of the byte after it. */
    private static long zeros(long word) {
        return (word - ONES) & ~word;
    }

    /**
     * Puts the marks of a block in the order of its bytes. They are collected with one shift for each word, which leaves
     * byte {@code b} of word {@code w} at bit {@code 8b + w}. This transposes that square of bits, to {@code 8w + b}.
     */
    private static long inByteOrder(long marks) {
        return swap(swap(swap(marks, 7, 0x00AA00AA00AA00AAL), 14, 0x0000CCCC0000CCCCL), 28, 0x00000000F0F0F0F0L);
    }

    /** Exchanges the bits in a mask with those that lie some way above them. */
    private static long swap(long bits, int distance, long mask) {
        long different = (bits ^ bits >>> distance) & mask;
        return bits ^ different ^ different << distance;
    }
}

package trotter.engine.text;

import trotter.engine.vector.Words;

/** Searches UTF-8 text without decoding it. Ranges run from one offset up to another. */
public final class ByteSearch {
    private ByteSearch() {}

    public static boolean isAscii(byte[] data, int from, int to) {
        long all = 0;
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            all |= Words.read(data, at);
        }
        return ((all | Words.readUpTo(data, at, to - at)) & Utf8.HIGH_BITS) == 0;
    }

    /** Changes the case of the 26 letters from {@code first} on, in eight bytes of ASCII. */
    public static long flipCase(long word, char first) {
        // Adding one of these sets the high bit of each byte that is at least the first letter, or past the last.
        long fromFirst = Words.repeat((byte) (0x80 - first));
        long pastLast = Words.repeat((byte) (0x80 - first - 26));
        return word ^ (((word + fromFirst) & ~(word + pastLast) & Utf8.HIGH_BITS) >>> 2);
    }

    /** The length of the text as a String. */
    public static int countUnits(byte[] data, int from, int to) {
        if (isAscii(data, from, to)) {
            return to - from;
        }
        int units = 0;
        for (int at = from; at < to; at++) {
            units += unitsOf(data[at]);
        }
        return units;
    }

    /** How many UTF-16 units the character that starts with this byte takes; zero if it starts none. */
    public static int unitsOf(byte first) {
        return (first & 0xC0) == 0x80 ? 0 : (first & 0xF8) == 0xF0 ? 2 : 1;
    }

    /** The first offset at which the wanted bytes stand, or -1. */
    public static int indexOf(byte[] data, int from, int to, byte[] wanted, int wantedFrom, int wantedTo) {
        int length = wantedTo - wantedFrom;
        if (length == 0) {
            return from;
        }
        // A place is looked at only if both its first and its last byte agree.
        long first = Words.repeat(wanted[wantedFrom]);
        long last = Words.repeat(wanted[wantedTo - 1]);
        int limit = to - length;
        int at = from;
        for (int safe = Math.min(limit, data.length - length - Long.BYTES); at <= safe; at += Long.BYTES) {
            long hits = Words.matches((Words.read(data, at) ^ first) | (Words.read(data, at + length - 1) ^ last), 0);
            for (; hits != 0; hits &= hits - 1) {
                int place = at + (Long.numberOfTrailingZeros(hits) >> 3);
                if (place <= limit && standsAt(data, place + 1, wanted, wantedFrom + 1, length - 2)) {
                    return place;
                }
            }
        }
        for (; at <= limit; at++) {
            if (standsAt(data, at, wanted, wantedFrom, length)) {
                return at;
            }
        }
        return -1;
    }

    public static boolean standsAt(byte[] data, int at, byte[] wanted, int wantedFrom, int length) {
        for (int i = 0; i < length; i++) {
            if (data[at + i] != wanted[wantedFrom + i]) {
                return false;
            }
        }
        return true;
    }
}

package trotter.engine.text;

import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Words;
import trotter.language.type.Kind;

/** Checks that bytes are UTF-8 without decoding them. */
public final class Utf8 {
    /** The bits of a word that are clear if all its bytes are ASCII. */
    public static final long HIGH_BITS = 0x8080808080808080L;

    private Utf8() {}

    public static boolean isValid(byte[] data, int from, int length) {
        return firstInvalid(data, from, length) < 0;
    }

    /** Where the first byte is that starts no valid character, or -1. */
    public static int firstInvalid(byte[] data, int from, int length) {
        int end = from + length;
        int at = from;
        while (at < end) {
            long high = Words.readUpTo(data, at, end - at) & HIGH_BITS;
            if (high == 0) {
                at += Long.BYTES;
            } else {
                int lead = at + (Long.numberOfTrailingZeros(high) >>> 3);
                at = afterSequence(data, lead, end);
                if (at < 0) {
                    return lead;
                }
            }
        }
        return -1;
    }

    /** The same values as chararrays. They are copied only if one needs repair. */
    static BytesVector chararrays(BytesVector text, Losses losses) {
        byte[] data = text.data();
        int[] starts = text.starts();
        int[] lengths = text.lengths();
        for (int row = 0; row < text.size(); row++) {
            if (!isSurelyAscii(data, starts[row], lengths[row]) && !isValid(data, starts[row], lengths[row])) {
                return repaired(text, losses);
            }
        }
        return text.as(Kind.CHARARRAY);
    }

    /** A quick test, which also reads some bytes past the end, so that short values take no branch on their length. */
    private static boolean isSurelyAscii(byte[] data, int from, int length) {
        int end = from + length;
        if (end > data.length - 2 * Long.BYTES) {
            return false;
        }
        long all = Words.read(data, from) | Words.read(data, from + Long.BYTES);
        for (int at = from + 2 * Long.BYTES; at < end; at += 2 * Long.BYTES) {
            all |= Words.read(data, at) | Words.read(data, at + Long.BYTES);
        }
        return (all & HIGH_BITS) == 0;
    }

    private static BytesVector repaired(BytesVector text, Losses losses) {
        BytesBuilder valid = new BytesBuilder(Kind.CHARARRAY, text.size());
        for (int row = 0; row < text.size(); row++) {
            if (text.isNull(row)) {
                valid.addNull();
            } else if (isValid(text.data(), text.starts()[row], text.lengths()[row])) {
                valid.add(text.data(), text.starts()[row], text.lengths()[row]);
            } else {
                losses.add(Loss.UNREADABLE, row);
                valid.add(text.stringAt(row));
            }
        }
        return valid.build();
    }

    /** The end of a character of several bytes, or -1 if it is cut, overlong, a surrogate or past U+10FFFF. */
    private static int afterSequence(byte[] data, int at, int end) {
        int lead = data[at] & 0xFF;
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4 || length > end - at) {
            return -1;
        }
        int second = data[at + 1] & 0xFF;
        int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        boolean valid = second >= lowest && second <= highest;
        for (int i = 2; i < length; i++) {
            valid &= (data[at + i] & 0xC0) == 0x80;
        }
        return valid ? at + length : -1;
    }
}

package trotter.formats.text;

import trotter.engine.vector.BytesVector;

/**
 * Text that a spreadsheet would calculate instead of show. A STORE quotes it and puts an apostrophe before it. It does
 * the same to such text after apostrophes, so that a LOAD can always take exactly one away.
 */
public final class Formulas {
    private Formulas() {}

    /** Whether a value is worth a warning. Handles and phone numbers, which call nothing, are not. */
    public static boolean isLikely(BytesVector text, int row) {
        String value = isPossible(text.data(), text.starts()[row], text.starts()[row] + text.lengths()[row])
                ? text.stringAt(row)
                : "";
        return value.startsWith("=") || value.indexOf('(') >= 0 || value.indexOf('|') >= 0;
    }

    public static boolean needsEscape(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] == '\'') {
            at++;
        }
        return isPossible(data, at, to);
    }

    /** Whether the text between a field's quotes starts with an apostrophe that a STORE added. */
    static boolean isEscaped(byte[] data, int from, int to) {
        return data[from] == '\'' && needsEscape(data, from + 1, to);
    }

    /** Whether text starts as formulas do, and is not just a sign or a signed number. */
    private static boolean isPossible(byte[] data, int from, int to) {
        return from < to
                && switch (data[from]) {
                    case '\t', '\r', '\n' -> true;
                    case '=', '@' -> to - from > 1;
                    case '+', '-' -> to - from > 1 && !Numerals.isUnsigned(data, from + 1, to);
                    default -> false;
                };
    }
}

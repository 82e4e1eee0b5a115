package trotter.engine.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import trotter.engine.vector.Words;

/**
 * Moves through JSON in a range of bytes, and checks its syntax without decoding or copying it. Beyond RFC 8259 it takes
 * {@code NaN} and {@code Infinity}, which Python writes. It does not check that the bytes are UTF-8.
 */
public final class JsonCursor {
    /** What {@link #peek} gives at the end of the range. */
    public static final int END = -1;

    private static final long ONES = 0x0101010101010101L;
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private byte[] data = {};
    private int at;
    private int end;
    private boolean inLine;

    /** The closing brackets that {@link #skip} waits for. */
    private byte[] closers = new byte[16];

    /** The text stops being JSON at the cursor's position, which is the end of the range if the text is only cut short. */
    public static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed() {
            super(null, null, false, false);
        }
    }

    public JsonCursor reset(byte[] bytes, int from, int to) {
        // Storing a reference costs a garbage-collector barrier, and the array seldom changes.
        if (data != bytes) {
            data = bytes;
        }
        at = from;
        end = to;
        inLine = false;
        return this;
    }

    /** Like {@link #reset}, but the range ends at its first line end. */
    public void resetToLine(byte[] bytes, int from, int to) {
        reset(bytes, from, to);
        inLine = true;
    }

    public byte[] data() {
        return data;
    }

    public int position() {
        return at;
    }

    public void moveTo(int position) {
        at = position;
    }

    /** Passes white space, and gives the next byte without passing it. */
    public int peek() {
        int next = at < end ? data[at] : 0;
        return next > ' ' ? next : peekPastSpace();
    }

    private int peekPastSpace() {
        for (; at < end; at++) {
            byte next = data[at];
            if (next == '\n' || next == '\r') {
                if (inLine) {
                    return END;
                }
            } else if (next != ' ' && next != '\t') {
                return next & 0xFF;
            }
        }
        return END;
    }

    /** Passes this character if it is next. */
    public boolean take(int wanted) {
        if (peek() != wanted) {
            return false;
        }
        at++;
        return true;
    }

    /** Passes these bytes if they are next. */
    public boolean take(byte[] wanted) {
        peek();
        if (wanted.length > end - at || !Words.equal(data, at, wanted, 0, wanted.length)) {
            return false;
        }
        at += wanted.length;
        return true;
    }

    /** Passes this text if it is next, white space and all. */
    public boolean take(ExpectedText wanted) {
        if (!wanted.starts(data, at, end)) {
            return false;
        }
        at += wanted.length();
        return true;
    }

    public void expectEnd() {
        if (peek() != END) {
            throw new Malformed();
        }
    }

    public void expect(int wanted) {
        if (!take(wanted)) {
            throw new Malformed();
        }
    }

    /** Passes the opening bracket that {@link #peek} found, and tells whether an item follows. If none does, it passes the closing one too. */
    public boolean enter(int closer) {
        at++;
        return !take(closer);
    }

    /** Passes the comma or the closing bracket after an item, and tells whether another item follows. */
    public boolean more(int closer) {
        int next = peek();
        if (next != ',' && next != closer) {
            throw new Malformed();
        }
        at++;
        return next == ',';
    }

    /** Reads a member's name, and passes the colon after it. */
    public String name() {
        peek();
        int from = at;
        String name = skipName() ? unescaped(from, at) : decoded(from + 1, at - 1);
        expect(':');
        return name;
    }

    /** Passes the next value. */
    public void skip() {
        int first = peek();
        if (first == '"') {
            skipString();
        } else if (first == '{' || first == '[') {
            skipNested();
        } else {
            skipLiteral();
        }
    }

    private void skipNested() {
        int depth = 0;
        do {
            int first = peek();
            int closer = first == '{' ? '}' : ']';
            boolean entered = false;
            if (first == '"') {
                skipString();
            } else if (first != '{' && first != '[') {
                skipLiteral();
            } else if (enter(closer)) {
                entered = true;
                closers = depth < closers.length ? closers : Arrays.copyOf(closers, 2 * depth);
                closers[depth++] = (byte) closer;
            }
            while (!entered && depth > 0 && !more(closers[depth - 1])) {
                depth--;
            }
            if (depth > 0 && closers[depth - 1] == '}') {
                skipName();
                expect(':');
            }
        } while (depth > 0);
    }

    /** Passes a member's name, and tells whether it has escapes. */
    public boolean skipName() {
        if (peek() != '"') {
            throw new Malformed();
        }
        return skipString();
    }

    /** Passes the string that {@link #peek} found, and tells whether it has escapes. */
    public boolean skipString() {
        int stop = plainEnd(at + 1);
        if (stop < end && data[stop] == '"') {
            at = stop + 1;
            return false;
        }
        return skipEscapes(stop);
    }

    private boolean skipEscapes(int from) {
        for (at = from; at < end && data[at] == '\\'; at = plainEnd(at)) {
            at++;
            boolean unicode = at < end && data[at] == 'u';
            for (int i = 0; i < (unicode ? 5 : 1); i++, at++) {
                if (at == end
                        || (unicode ? i > 0 && Character.digit(data[at], 16) < 0 : ESCAPES.indexOf(data[at]) < 0)) {
                    throw new Malformed();
                }
            }
        }
        if (at == end || data[at] != '"') {
            throw new Malformed();
        }
        at++;
        return true;
    }

    /** Where the next quote, backslash or control character is, or the end. */
    private int plainEnd(int from) {
        for (int i = from; i < end; i += Long.BYTES) {
            long word = word(i);
            // Flipping the second bit puts the quote just above the control characters, so one subtraction finds them
            // all.
            long low = word ^ 0x02 * ONES;
            long backslashes = word ^ '\\' * ONES;
            long found = ((low - 0x21 * ONES) | (backslashes - ONES)) & ~word & Utf8.HIGH_BITS;
            if (found != 0) {
                return Math.min(end, i + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return end;
    }

    /** Passes the number or the word that {@link #peek} found, and tells whether it is a number of digits alone. */
    public boolean skipLiteral() {
        int start = at;
        int first = start < end && data[start] == '-' ? start + 1 : start;
        int stop = digitsEnd(first);
        at = stop;
        if (stop == first) {
            skipWord(first > start);
            return false;
        } else if (stop > first + 1 && data[first] == '0') {
            at = first;
            throw new Malformed();
        }
        int next = stop < end ? data[stop] : 0;
        if (next == '.') {
            skipDigits(stop + 1);
            next = at < end ? data[at] : 0;
        }
        if ((next | ' ') == 'e') {
            skipDigits(at + 1 < end && (data[at + 1] == '+' || data[at + 1] == '-') ? at + 2 : at + 1);
        }
        return at == stop;
    }

    private void skipDigits(int from) {
        at = digitsEnd(from);
        if (at == from) {
            throw new Malformed();
        }
    }

    private int digitsEnd(int from) {
        for (int i = from; i < end; i += Long.BYTES) {
            long digits = word(i) ^ '0' * ONES;
            long others = ((digits + 0x76 * ONES) | digits) & Utf8.HIGH_BITS;
            if (others != 0) {
                return Math.min(end, i + (Long.numberOfTrailingZeros(others) >>> 3));
            }
        }
        return end;
    }

    private long word(int position) {
        int left = data.length - position;
        return left >= Long.BYTES ? Words.read(data, position) : Words.readUpTo(data, position, left);
    }

    private void skipWord(boolean negative) {
        String word = switch (negative || at == end ? 'I' : data[at]) {
            case 'n' -> "null";
            case 't' -> "true";
            case 'f' -> "false";
            case 'N' -> "NaN";
            case '+' -> "+Infinity";
            default -> "Infinity";
        };
        for (int i = 0; i < word.length(); i++, at++) {
            if (at == end || data[at] != word.charAt(i)) {
                throw new Malformed();
            }
        }
    }

    /** Passes the next value and gives its text: a string's content, and anything else as JSON without white space. */
    public void copyTo(TextBuffer text) {
        boolean isString = peek() == '"';
        int from = at;
        skip();
        if (isString) {
            text.append(unescaped(from, at));
            return;
        }
        int to = at;
        for (at = from; at < to; ) {
            if (peek() != '"') {
                text.append(data[at++]);
            } else {
                int start = at;
                if (skipString()) {
                    text.append(quoted(unescaped(start, at)));
                } else {
                    text.append(data, start, at - start);
                }
            }
        }
    }

    /** The content of the valid string in a range, which includes its quotes. */
    private String unescaped(int from, int to) {
        StringBuilder content = new StringBuilder(to - from);
        for (int i = from + 1; ; ) {
            int stop = plainEnd(i);
            content.append(decoded(i, stop));
            if (stop == to - 1) {
                return content.toString();
            }
            boolean unicode = data[stop + 1] == 'u';
            i = stop + (unicode ? 6 : 2);
            content.append(
                    unicode
                            ? (char) Integer.parseInt(decoded(stop + 2, i), 16)
                            : ESCAPED.charAt(ESCAPES.indexOf(data[stop + 1])));
        }
    }

    private String decoded(int from, int to) {
        return new String(data, from, to - from, StandardCharsets.UTF_8);
    }

    /** A string as JSON, with only the escapes that it needs. */
    public static String quoted(String content) {
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < content.length(); i++) {
            char next = content.charAt(i);
            if (next >= ' ' && next != '"' && next != '\\') {
                json.append(next);
            } else if (ESCAPED.indexOf(next) >= 0) {
                json.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(next)));
            } else {
                json.append("\\u00").append(next >> 4).append("0123456789ABCDEF".charAt(next & 15));
            }
        }
        return json.append('"').toString();
    }
}

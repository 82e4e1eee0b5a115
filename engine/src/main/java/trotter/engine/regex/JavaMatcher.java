package trotter.engine.regex;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.ByteSearch;

/** Runs any pattern on Java's own matcher, which reads ASCII text in place. */
final class JavaMatcher implements ByteMatcher {
    private final Matcher matcher;
    private final byte[] prefix;
    private final AsciiText text = new AsciiText();
    private boolean decoded;
    /** For decoded text, the offset of each UTF-16 unit; filled when first needed. */
    private int @Nullable [] offsets;

    JavaMatcher(Pattern pattern) {
        matcher = pattern.matcher("");
        prefix = literalPrefix(pattern).getBytes(StandardCharsets.US_ASCII);
    }

    @Override
    public Pattern pattern() {
        return matcher.pattern();
    }

    @Override
    public boolean matches(byte[] data, int from, int to) {
        if (to - from < prefix.length || !ByteSearch.standsAt(data, from, prefix, 0, prefix.length)) {
            return false;
        }
        reset(data, from, to);
        try {
            return matcher.matches();
        } catch (StackOverflowError overflow) {
            throw tooDeep(overflow);
        }
    }

    @Override
    public boolean find(byte[] data, int from, int to) {
        int first = ByteSearch.indexOf(data, from, to, prefix, 0, prefix.length);
        if (first < 0) {
            return false;
        }
        reset(data, from, to);
        try {
            return (first == from || decoded) ? matcher.find() : matcher.find(first - from);
        } catch (StackOverflowError overflow) {
            throw tooDeep(overflow);
        }
    }

    @Override
    public boolean findNext() {
        try {
            return matcher.find();
        } catch (StackOverflowError overflow) {
            throw tooDeep(overflow);
        }
    }

    @Override
    public int groupCount() {
        return matcher.groupCount();
    }

    @Override
    public int start(int group) {
        return offsetOf(matcher.start(group));
    }

    @Override
    public int end(int group) {
        return offsetOf(matcher.end(group));
    }

    private void reset(byte[] data, int from, int to) {
        text.data = data;
        text.from = from;
        text.length = to - from;
        decoded = !ByteSearch.isAscii(data, from, to);
        offsets = null;
        matcher.reset(decoded ? text.toString() : text);
    }

    /** A place inside a surrogate pair counts as the start of its character. */
    private int offsetOf(int unit) {
        if (unit < 0 || !decoded) {
            return unit < 0 ? -1 : text.from + unit;
        }
        if (offsets == null) {
            offsets = new int[2 * text.length + 1];
            int units = 0;
            for (int at = text.from; at < text.from + text.length; at++) {
                for (int i = ByteSearch.unitsOf(text.data[at]); i > 0; i--) {
                    offsets[units++] = at;
                }
            }
            Arrays.fill(offsets, units, offsets.length, text.from + text.length);
        }
        return offsets[unit];
    }

    private IllegalArgumentException tooDeep(StackOverflowError overflow) {
        return new IllegalArgumentException(
                "the pattern repeats a group too often for a text of " + text.length
                        + " bytes; write a class such as [ab]* for (a|b)*, or make the repeat possessive with *+",
                overflow);
    }

    /** Plain ASCII characters that every match starts with. It gives up on whatever could make that untrue. */
    private static String literalPrefix(Pattern pattern) {
        String source = pattern.pattern();
        if ((pattern.flags() & ~Pattern.DOTALL) != 0
                || source.contains("|")
                || source.contains("(?")
                || source.contains("\\Q")
                || source.contains("\\G")) {
            return "";
        }
        int length = 0;
        while (length < source.length()
                && source.charAt(length) < 0x80
                && "\\^$.?*+()[]{}".indexOf(source.charAt(length)) < 0) {
            length++;
        }
        boolean lastIsOptional = length < source.length() && "?*{".indexOf(source.charAt(length)) >= 0;
        return source.substring(0, lastIsOptional ? Math.max(0, length - 1) : length);
    }

    private static final class AsciiText implements CharSequence {
        private byte[] data = {};
        private int from;
        private int length;

        @Override
        public int length() {
            return length;
        }

        @Override
        public char charAt(int index) {
            return (char) data[from + index];
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return new String(data, from + start, end - start, StandardCharsets.UTF_8);
        }

        @Override
        public String toString() {
            return subSequence(0, length).toString();
        }
    }
}

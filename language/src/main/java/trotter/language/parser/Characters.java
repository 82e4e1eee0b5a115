package trotter.language.parser;

/** Where words, quotes and comments end. The lexer and parameter substitution must agree on these. */
public final class Characters {
    private Characters() {}

    /** The character at an offset, or NUL outside the text. */
    public static char at(String text, int offset) {
        return offset >= 0 && offset < text.length() ? text.charAt(offset) : '\0';
    }

    public static boolean isLetter(char character) {
        return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
    }

    static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    /** A byte order mark counts as a space. */
    public static boolean isSpace(char character) {
        return character == ' ' || (character >= '\t' && character <= '\r') || character == '\uFEFF';
    }

    /** Whether a name starts at an offset: with a letter of any script. */
    public static boolean startsName(String text, int offset) {
        return offset < text.length() && Character.isLetter(text.codePointAt(offset));
    }

    /** The end of a name: letters and digits of any script, their accents and vowel signs, and underscores. */
    static int nameEnd(String text, int start) {
        int end = wordEnd(text, start);
        while (at(text, end) > 0x7F && isNamePart(text.codePointAt(end))) {
            end = wordEnd(text, text.offsetByCodePoints(end, 1));
        }
        return end;
    }

    private static boolean isNamePart(int character) {
        return Character.isLetterOrDigit(character)
                || Character.getType(character) == Character.NON_SPACING_MARK
                || Character.getType(character) == Character.COMBINING_SPACING_MARK;
    }

    /** The end of a run of ASCII letters, digits and underscores, such as a parameter's name. */
    public static int wordEnd(String text, int start) {
        int end = start;
        while (isLetter(at(text, end)) || isDigit(at(text, end)) || at(text, end) == '_') {
            end++;
        }
        return end;
    }

    /** The end of a run of spaces within one line. */
    public static int spaceEnd(String text, int start) {
        int end = start;
        while (isSpace(at(text, end)) && text.charAt(end) != '\n') {
            end++;
        }
        return end;
    }

    /** The offset of the next line end, or the end of the text. */
    public static int lineEnd(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    /** The offset after the partner of the quote at {@code start}, or -1 if it has none. */
    public static int quoteEnd(String text, int start, boolean acrossLines) {
        char quote = text.charAt(start);
        for (int i = start + 1; i < text.length() && (acrossLines || text.charAt(i) != '\n'); i++) {
            if (text.charAt(i) == quote) {
                return i + 1;
            }
            if (text.charAt(i) == '\\' && quote != '`') {
                i++;
            }
        }
        return -1;
    }

    /**
     * The end of the comment at {@code start}: {@code start} itself if there is none, and -1 if it is never closed.
     *
     * @param inCommand whether this is among a command's words, where the same marks occur inside paths and globs
     */
    public static int commentEnd(String text, int start, boolean inCommand) {
        if (inCommand && !isSpace(at(text, start - 1)) && at(text, start - 1) != '\'') {
            return start;
        }
        if (text.startsWith("--", start)) {
            return lineEnd(text, start);
        }
        if (!text.startsWith("/*", start) || (inCommand && "/.".indexOf(at(text, start + 2)) >= 0)) {
            return start;
        }
        int close = text.indexOf("*/", start + 2);
        if (close < 0) {
            return inCommand ? start : -1;
        }
        return close + 2;
    }

    /** The offset after the brace that closes the one at {@code start}, or -1 if none does. */
    public static int blockEnd(String text, int start) {
        int depth = 0;
        int offset = start;
        while (offset >= 0 && offset < text.length()) {
            char character = text.charAt(offset);
            int end = commentEnd(text, offset, false);
            if (character == '\'' || character == '`') {
                end = Math.max(offset, quoteEnd(text, offset, character == '`'));
            } else if (character == '{') {
                depth++;
            } else if (character == '}' && --depth == 0) {
                return offset + 1;
            }
            offset = end == offset ? offset + 1 : end;
        }
        return -1;
    }
}

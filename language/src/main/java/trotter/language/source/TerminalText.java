package trotter.language.source;

/** Text as a terminal shows it. */
public final class TerminalText {
    private TerminalText() {}

    /** The text, with spaces after it up to a width. */
    public static String pad(String text, int cells) {
        return text + " ".repeat(Math.max(0, cells - width(text)));
    }

    /** Users' text must not steer the terminal, so control and direction characters are spelt out. */
    public static String visible(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character == '\t') {
                out.append("    ");
            } else if (Character.isISOControl(character) || Character.getType(character) == Character.FORMAT) {
                out.append("\\u").append(Integer.toHexString(0x10000 | character), 1, 5);
            } else {
                out.append(character);
            }
        }
        return out.toString();
    }

    /** The terminal cells that text takes: none for a combining mark, two for East Asian text and emoji. */
    public static int width(String text) {
        int cells = 0;
        for (int point : text.codePoints().toArray()) {
            if (Character.getType(point) != Character.NON_SPACING_MARK) {
                cells += isWide(point) ? 2 : 1;
            }
        }
        return cells;
    }

    /** The text, or as much of it as fits before a mark that there is more. */
    public static String cut(String text, int cells) {
        int used = 0;
        int fits = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            fits = used < cells ? at : fits;
            used += width(Character.toString(text.codePointAt(at)));
            if (used > cells) {
                return text.substring(0, fits) + "…";
            }
        }
        return text;
    }

    private static boolean isWide(int point) {
        return (point >= 0x1100 && point <= 0x115f)
                || (point >= 0x2e80 && point <= 0xa4cf)
                || (point >= 0xac00 && point <= 0xd7a3)
                || (point >= 0xf900 && point <= 0xfaff)
                || (point >= 0xff00 && point <= 0xff60)
                || (point >= 0x1f300 && point <= 0x1faff)
                || (point >= 0x20000 && point <= 0x3fffd);
    }
}

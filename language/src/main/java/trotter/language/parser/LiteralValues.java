package trotter.language.parser;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import trotter.language.source.Diagnostic;

/** The values of number and string tokens. */
final class LiteralValues {
    private LiteralValues() {}

    static Object number(TokenCursor cursor, Token token, boolean negative) {
        String written = (negative ? "-" : "") + token.text();
        int end = written.length();
        while (Characters.isLetter(written.charAt(end - 1))) {
            end--;
        }
        String digits = written.substring(0, end);
        String suffix = written.substring(end).toLowerCase(Locale.ROOT);
        boolean whole = digits.indexOf('.') < 0 && digits.indexOf('e') < 0 && digits.indexOf('E') < 0;
        try {
            return switch (suffix) {
                case "" -> whole ? integer(cursor, token, digits, false) : Double.valueOf(digits);
                case "l" -> integer(cursor, token, digits, true);
                case "f" -> Float.valueOf(digits);
                case "bi" -> new BigInteger(digits);
                case "bd" -> new BigDecimal(digits);
                default -> throw new NumberFormatException();
            };
        } catch (NumberFormatException malformed) {
            throw cursor.error("'" + token.text() + "' is not a number", token)
                    .withNote("numbers look like 5, 5L, 1.5, 1.5F, 1e3, 5BI and 1.5BD; a name starts with a letter")
                    .exception();
        }
    }

    private static Object integer(TokenCursor cursor, Token token, String digits, boolean isLong) {
        BigInteger value = new BigInteger(digits);
        if (value.bitLength() >= (isLong ? Long.SIZE : Integer.SIZE)) {
            String fix = value.bitLength() < Long.SIZE ? "L for a long" : "BI for a biginteger";
            throw cursor.error(digits + " is too large for " + (isLong ? "a long" : "an int"), token)
                    .withLabel("write " + digits + fix)
                    .exception();
        }
        if (isLong) {
            return value.longValue();
        }
        return value.intValue();
    }

    static int position(TokenCursor cursor, Token token) {
        try {
            return Integer.parseInt(token.text().substring(1));
        } catch (NumberFormatException tooLarge) {
            throw cursor.error("no row has a field " + token.text(), token)
                    .withLabel("fields count from $0")
                    .exception();
        }
    }

    static String string(TokenCursor cursor, Token token) {
        String written = token.inside();
        StringBuilder value = new StringBuilder(written.length());
        for (int i = 0; i < written.length(); i++) {
            if (written.charAt(i) != '\\') {
                value.append(written.charAt(i));
                continue;
            }
            char letter = written.charAt(++i);
            int control = "ntbrf".indexOf(letter);
            if (control >= 0) {
                value.append("\n\t\b\r\f".charAt(control));
            } else if ("\\'NTBRF".indexOf(letter) >= 0 || (letter == 'U' && isHex(written, i + 1))) {
                // Apache Pig accepts these capitals after a backslash, and gives just the letter.
                value.append(letter);
            } else if (letter == 'u' && isHex(written, i + 1)) {
                value.append((char) Integer.parseInt(written, i + 1, i + 5, 16));
                i += 4;
            } else {
                String escape = "\\" + Character.toString(written.codePointAt(i));
                throw Diagnostic.error(
                                "unknown escape '" + escape + "' in a string",
                                cursor.span(token.start() + i, token.start() + i + escape.length()))
                        .withLabel(
                                letter == '"'
                                        ? "a double quote needs no backslash"
                                        : "write \\" + escape + " to keep the backslash")
                        .withNote("the escapes are \\t \\n \\r \\b \\f \\' \\\\ and \\u with four hexadecimal digits")
                        .exception();
            }
        }
        return value.toString();
    }

    private static boolean isHex(String text, int start) {
        return start + 4 <= text.length()
                && text.substring(start, start + 4).chars().allMatch(HexFormat::isHexDigit);
    }
}

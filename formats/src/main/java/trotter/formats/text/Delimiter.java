package trotter.formats.text;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import trotter.language.source.Diagnostic;

/**
 * What separates fields: one character, or one byte whatever the encoding.
 *
 * @param code the code point, or the byte from 0 to 255
 */
public record Delimiter(int code, boolean isByte) implements Serializable {
    public static final Delimiter TAB = of('\t');
    public static final Delimiter COMMA = of(',');

    public static Delimiter of(int character) {
        return new Delimiter(character, false);
    }

    /** A character or its escape, or a byte: a hexadecimal {@code \x} or, as in Apache Pig, a decimal backslash-u. */
    public static Delimiter parse(String written) {
        String text = written.length() > 2 && written.startsWith("'") && written.endsWith("'")
                ? written.substring(1, written.length() - 1)
                : written;
        if (text.startsWith("\\")) {
            int radix = text.matches("\\\\x0*\\p{XDigit}{1,2}") ? 16 : text.matches("\\\\u0*\\d{1,3}") ? 10 : 0;
            int code = radix == 0 ? Integer.MAX_VALUE : Integer.parseInt(text.substring(2), radix);
            if (code <= 0xFF) {
                return new Delimiter(code, code > 0x7F);
            }
        }
        String character = unescape(text);
        if (character.codePointCount(0, character.length()) == 1) {
            return of(character.codePointAt(0));
        }
        String fix = text.startsWith("-")
                ? "options come second: PigStorage('\\t', '" + text + "')"
                : text.isEmpty() || text.startsWith("\\") || text.equals("/t") || text.equalsIgnoreCase("tab")
                        ? "write one character, such as ',', ' ', '\\t' or '\\u0001'"
                        : "for a longer one, load with TextLoader and cut each line with STRSPLIT";
        throw Diagnostic.error("the delimiter must be one character, not '" + written + "'", null)
                .withLabel(fix)
                .exception();
    }

    /** Decodes the escapes of a string literal, and {@code \xHH}. Any other backslash stands for itself. */
    static String unescape(String text) {
        StringBuilder decoded = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            char letter = text.charAt(at) == '\\' && at + 1 < text.length() ? text.charAt(at + 1) : ' ';
            int simple = "ntbrf\\'".indexOf(letter);
            int end = at + (letter == 'u' ? 6 : letter == 'x' ? 4 : 2);
            if (simple >= 0) {
                decoded.append("\n\t\b\r\f\\'".charAt(simple));
            } else if (end > at + 2
                    && end <= text.length()
                    && text.substring(at + 2, end).matches("\\p{XDigit}+")) {
                decoded.append((char) HexFormat.fromHexDigits(text, at + 2, end));
            } else {
                decoded.append(text.charAt(at));
                end = at + 1;
            }
            at = end;
        }
        return decoded.toString();
    }

    /** How it is written in UTF-8 text. */
    public byte[] bytes() {
        return isByte ? new byte[] {lowByte()} : Character.toString(code).getBytes(StandardCharsets.UTF_8);
    }

    /** Apache Pig reads and writes this in place of the character. */
    public byte lowByte() {
        return (byte) code;
    }

    /** The character that it is in a file of this encoding. */
    public Delimiter decoded(Charset encoding) {
        char character = isByte ? new String(bytes(), encoding).charAt(0) : '\uFFFD';
        return of(character == '\uFFFD' ? code : character);
    }

    /** As a script would write it. */
    @Override
    public String toString() {
        if (code == '\t') {
            return "'\\t'";
        } else if (isByte || Character.isISOControl(code)) {
            return (isByte ? "'\\\\x" : "'\\u00") + HexFormat.of().toHexDigits(lowByte()) + "'";
        }
        return (code == '\'' || code == '\\' ? "'\\" : "'") + Character.toString(code) + "'";
    }
}

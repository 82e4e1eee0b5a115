package trotter.formats.text;

import java.io.Serializable;
import java.util.List;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * How a text file is cut into rows and fields.
 *
 * @param header whether each file's first record is skipped
 */
record Dialect(Style style, byte delimiter, boolean header, Tag tag, Encoding encoding) implements Serializable {
    Dialect(Style style, byte delimiter, boolean header, Tag tag) {
        this(style, delimiter, header, tag, Encoding.UNDECLARED);
    }

    /** Each line as one field. */
    static Dialect lines(Encoding encoding) {
        return new Dialect(Style.LINES, (byte) '\n', false, Tag.NONE, encoding);
    }

    /** The rules for quotes and empty fields. */
    enum Style {
        /** One field that is never null. */
        LINES,
        PLAIN,
        CSV,
        EXCEL,
        EXCEL_MULTILINE
    }

    /** What is put before each row's fields. */
    enum Tag {
        NONE,
        FILE,
        PATH
    }

    static final Dialect WHOLE_LINES = new Dialect(Style.LINES, (byte) '\n', false, Tag.NONE);

    /** One byte: the low byte of a character, {@code \t}, a hexadecimal {@code \x}, or a decimal backslash-u. */
    static byte parseDelimiter(String written) {
        String text = written.length() > 2 && written.startsWith("'") && written.endsWith("'")
                ? written.substring(1, written.length() - 1)
                : written;
        if (text.length() == 1) {
            return (byte) text.charAt(0);
        } else if (text.equals("\\t")) {
            return '\t';
        }
        NumberFormatException cause = null;
        try {
            if (text.startsWith("\\x") || text.startsWith("\\u")) {
                return (byte) Integer.parseInt(text.substring(2), text.charAt(1) == 'x' ? 16 : 10);
            }
        } catch (NumberFormatException malformed) {
            cause = malformed;
        }
        String fix = text.startsWith("-")
                ? "options come second: PigStorage('\\t', '" + text + "')"
                : text.length() < 2 || text.startsWith("\\") || text.equals("/t") || text.equalsIgnoreCase("tab")
                        ? "write one character, such as ',', ' ', '\\t' or '\\u0001'"
                        : "for a longer one, load with TextLoader and cut each line with STRSPLIT";
        throw new ScriptException(
                List.of(Diagnostic.error("the delimiter must be one character, not '" + written + "'", null)
                        .withLabel(fix)),
                cause);
    }

    /** A delimiter as a script would write it. */
    static String literal(byte delimiter) {
        if (delimiter == '\t') {
            return "'\\t'";
        } else if (delimiter < ' ' || delimiter == 0x7F) {
            return "'\\u00" + Integer.toHexString(0x100 | (delimiter & 0xFF)).substring(1) + "'";
        }
        return (delimiter == '\'' || delimiter == '\\' ? "'\\" : "'") + (char) delimiter + "'";
    }

    boolean quoted() {
        return style != Style.LINES && style != Style.PLAIN;
    }

    int tagColumns() {
        return tag == Tag.NONE ? 0 : 1;
    }

    FieldIndex newIndex(byte separator) {
        if (style == Style.LINES) {
            return FieldIndex.ofWholeRecords();
        }
        return quoted() ? new CsvIndex(separator, style) : new FieldIndex(separator);
    }

    Dialect withDelimiter(byte other) {
        return new Dialect(style, other, header, tag);
    }

    Dialect withStyle(Style other) {
        return new Dialect(other, delimiter, header, tag);
    }

    Dialect withHeader() {
        return new Dialect(style, delimiter, true, tag);
    }

    /** The USING clause that reads this dialect, for messages that name a fix. */
    String using() {
        if (!quoted()) {
            String options = ((header ? "-header " : "")
                            + (tag == Tag.FILE ? "-tagFile" : tag == Tag.PATH ? "-tagPath" : ""))
                    .strip();
            return "USING PigStorage(" + literal(delimiter) + (options.isEmpty() ? "" : ", '" + options + "'") + ")";
        }
        String lines = style == Style.EXCEL_MULTILINE ? ", 'YES_MULTILINE'" : header ? ", 'NO_MULTILINE'" : "";
        return "USING CSVExcelStorage(" + literal(delimiter) + lines
                + (header ? ", 'NOCHANGE', 'SKIP_INPUT_HEADER')" : ")");
    }
}

package trotter.formats.text;

import java.io.Serializable;

/**
 * How a text file is cut into rows and fields.
 *
 * @param header whether each file's first record is skipped
 */
public record Dialect(Style style, Delimiter delimiter, boolean header, Tag tag, Encoding encoding)
        implements Serializable {
    /** The rules for quotes and empty fields. */
    public enum Style {
        /** One field that is never null. */
        LINES,
        PLAIN,
        CSV,
        EXCEL,
        EXCEL_MULTILINE
    }

    /** What is put before each row's fields. */
    public enum Tag {
        NONE,
        FILE,
        PATH
    }

    /** Each line as one field. */
    public static Dialect lines(Encoding encoding) {
        return of(Style.LINES, Delimiter.of('\n')).withEncoding(encoding);
    }

    public static Dialect of(Style style, Delimiter delimiter) {
        return new Dialect(style, delimiter, false, Tag.NONE, Encoding.UNDECLARED);
    }

    public boolean quoted() {
        return style != Style.LINES && style != Style.PLAIN;
    }

    public int tagColumns() {
        return tag == Tag.NONE ? 0 : 1;
    }

    /** @param escapesFormulas whether CSV values lose the apostrophe that a STORE puts before a formula */
    public FieldIndex newIndex(byte[] separator, boolean escapesFormulas) {
        if (style == Style.LINES) {
            return FieldIndex.ofWholeRecords();
        }
        return quoted() ? new CsvIndex(separator, style, escapesFormulas) : new FieldIndex(separator);
    }

    public FieldIndex newIndex() {
        return newIndex(delimiter.bytes(), false);
    }

    public Dialect withDelimiter(Delimiter other) {
        return new Dialect(style, other, header, tag, encoding);
    }

    public Dialect withStyle(Style other) {
        return new Dialect(other, delimiter, header, tag, encoding);
    }

    public Dialect withHeader() {
        return new Dialect(style, delimiter, true, tag, encoding);
    }

    public Dialect withEncoding(Encoding other) {
        return new Dialect(style, delimiter, header, tag, other);
    }

    /** The USING clause that reads this dialect, for messages that name a fix. */
    public String using() {
        String declared = encoding.name() == null ? "" : Encoding.OPTION + " " + encoding.name();
        if (!quoted()) {
            String options = ((header ? "-header " : "")
                            + (tag == Tag.FILE ? "-tagFile " : tag == Tag.PATH ? "-tagPath " : "")
                            + declared)
                    .strip();
            return "USING PigStorage(" + delimiter + (options.isEmpty() ? "" : ", '" + options + "'") + ")";
        }
        String lines = style == Style.EXCEL_MULTILINE ? ", 'YES_MULTILINE'" : header ? ", 'NO_MULTILINE'" : "";
        return "USING CSVExcelStorage(" + delimiter + lines + (header ? ", 'NOCHANGE', 'SKIP_INPUT_HEADER'" : "")
                + (declared.isEmpty() ? ")" : ", '" + declared + "')");
    }
}

package trotter.formats.text.check;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.text.Losses;
import trotter.engine.text.TextValues;
import trotter.formats.format.LoadSchemas;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Delimiter;
import trotter.formats.text.Dialect;
import trotter.formats.text.FieldIndex;
import trotter.formats.text.FieldsRead;
import trotter.formats.text.RecordSample;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Judges from a sample whether a file is laid out as its LOAD says: the delimiter, a title, a header and quotes. */
public final class LayoutChecks {
    private static final char[] COMMON_DELIMITERS = {'\t', ',', ';', '|', 1, ' '};
    private static final int MOST_TITLE_LINES = 10;

    private final RecordSample sample;
    private final Dialect dialect;
    private final DataErrors errors;
    private final FieldIndex index;
    private final FieldsRead read;
    private final List<Field> fields;

    public LayoutChecks(RecordSample sample, Dialect dialect, FieldsRead read, DataErrors errors) {
        this.sample = sample;
        this.dialect = dialect;
        this.read = read;
        this.fields = read.fields();
        this.errors = errors;
        this.index = sample.cut();
    }

    /**
     * Runs the checks, and returns whether the first record was reported as not being data.
     *
     * @param wantsSeveral whether the script reads a field after the first
     */
    public boolean run(boolean wantsSeveral) {
        if (index.rows() == 0 || dialect.delimiter().code() == '\n' || checkDelimiter(wantsSeveral)) {
            return false;
        }
        for (int row = 0; !dialect.quoted() && (wantsSeveral || fields.isEmpty()) && row < index.rows(); row++) {
            if (checkQuotes(row)) {
                break;
            }
        }
        if (checkTitle()) {
            return true;
        }
        if (dialect.header()) {
            checkColumnOrder();
        }
        return !dialect.header() && checkHeader();
    }

    /** Reports a header that has one of the names of AS in another column, since AS goes by position. */
    private void checkColumnOrder() {
        List<String> cells = sample.firstFields();
        if (cells.size() < fields.size()
                && commonWidth(index, 1) == fields.size()
                && isNamed(cells, fields.size() - cells.size())) {
            return;
        }
        Map<String, Integer> places = new HashMap<>();
        for (int i = cells.size() - 1; i >= 0; i--) {
            places.put(Header.comparable(cells.get(i)), i);
        }
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.get(i).name();

            int place = name == null ? i : places.getOrDefault(Header.comparable(name), i);
            if (name != null
                    && place != i
                    && read.includes(i)
                    && (i >= cells.size() || !Header.comparable(cells.get(i)).equals(Header.comparable(name)))) {
                errors.reportRow(
                        Check.DELIMITER,
                        "column order",
                        index,
                        0,
                        "'" + name + "' is field " + (i + 1) + " of the schema, but column " + (place + 1)
                                + " of the header",
                        "fields are read by position: name them in the order of the file's columns");
                return;
            }
        }
    }

    /** Whether the header's first name is that of a later field, as when it has no name for the rows' own labels. */
    private boolean isNamed(List<String> cells, int field) {
        return Header.comparable(cells.get(0))
                .equals(Header.comparable(
                        Objects.requireNonNullElse(fields.get(field).name(), "")));
    }

    private boolean checkDelimiter(boolean wantsSeveral) {
        int width = commonWidth(index, 0);
        boolean absent = index.fieldCount() == index.rows()
                || (dialect.header() && index.width(0) == 1 && onlyDecimalCommas() && sample.holds(new byte[] {';'}));
        boolean expected = fields.size() > 1
                ? width >= fields.size() && !onlyDecimalCommas()
                : !absent || !(wantsSeveral || (dialect.header() && fields.isEmpty()));
        if (expected || (absent && width == 0)) {
            return false;
        }
        Dialect loose = null;
        for (char delimiter : COMMON_DELIMITERS) {
            Dialect plain = dialect.withDelimiter(Delimiter.of(delimiter));
            for (Dialect other : List.of(plain, plain.withStyle(Dialect.Style.EXCEL))) {
                int otherWidth = delimiter == dialect.delimiter().code()
                                || !sample.holds(other.delimiter().bytes())
                        ? 0
                        : commonWidth(sample.cut(other.newIndex()), 0);
                boolean exact =
                        otherWidth > 1 && (otherWidth == fields.size() || (fields.isEmpty() && dialect.header()));
                // Most text has spaces, so they are too weak a sign of a wrong delimiter to stop the job.
                if (exact && (absent || delimiter != ' ')) {
                    reportDelimiter(absent && delimiter != ' ' ? Check.DELIMITER : Check.VALUES, absent, other);
                    return true;
                }
                loose = loose == null && otherWidth > 1 && delimiter != ' ' ? other : loose;
            }
        }
        if (absent) {
            reportDelimiter(Check.VALUES, true, loose);
        }
        return absent;
    }

    /** Whether every delimiter is a comma between digits, as in {@code tea;1,50}. */
    private boolean onlyDecimalCommas() {
        for (int row = 0; row < index.rows(); row++) {
            for (int column = 0; column < index.width(row) - 1; column++) {
                int cut = index.fieldEnd(row, column);
                if (cut == 0
                        || index.data[cut] != ','
                        || !Character.isDigit(index.data[cut - 1])
                        || !Character.isDigit(index.data[cut + 1])) {
                    return false;
                }
            }
        }
        return true;
    }

    private void reportDelimiter(Check check, boolean absent, @Nullable Dialect other) {
        Delimiter delimiter = dialect.delimiter();
        errors.reportRow(
                check,
                "delimiter " + check.key(),
                index,
                0,
                absent
                        ? "the delimiter " + delimiter
                                + " is not in the first lines, so each would be read as one field"
                        : "another delimiter than " + delimiter + " cuts the first lines into the " + fields.size()
                                + " fields that AS names",
                other == null
                        ? "name the file's delimiter, as in "
                                + dialect.withDelimiter(Delimiter.COMMA).using()
                        : "the fields are separated by " + other.delimiter() + ": load " + other.using());
    }

    /** The width of all records from one on that are not blank: zero if there are none, and -1 if they differ. */
    static int commonWidth(FieldIndex records, int from) {
        int width = 0;
        for (int row = from; row < records.rows() && width >= 0; row++) {
            if (records.length(row) > 0) {
                width = width == 0 || width == records.width(row) ? records.width(row) : -1;
            }
        }
        return width;
    }

    /** Reports a record with a field in double quotes, which PigStorage keeps, and says whether it has one. */
    private boolean checkQuotes(int row) {
        for (int field = 0; field < index.width(row); field++) {
            int start = index.fieldStart(row, field);
            int end = index.fieldEnd(row, field);
            if (end > start + 1 && index.data[start] == '"' && index.data[end - 1] == '"') {
                errors.reportRow(
                        Check.VALUES,
                        "quotes",
                        index,
                        row,
                        "a field is in double quotes, which PigStorage reads as data, cutting at any delimiter inside them",
                        "to read CSV, load "
                                + dialect.withStyle(Dialect.Style.EXCEL).using());
                return true;
            }
        }
        return false;
    }

    /** A title has one cell or none above a table of several columns. Spreadsheets pad it with delimiters. */
    private boolean checkTitle() {
        int tableStart = 0;
        while (tableStart < index.rows() && filledCells(tableStart) <= 1) {
            tableStart++;
        }
        if (dialect.header()) {
            return checkSkippedTitle(tableStart);
        } else if (tableStart == 0
                || tableStart == index.rows()
                || commonWidth(index, tableStart) < 2
                || index.length(0) == 0
                || (!isHeader(tableStart)
                        && (index.width(0) > 1 || index.rows() - tableStart < 2 || readable(0) > 0))) {
            return false;
        }
        reportTitle(Check.VALUES, tableStart);
        return true;
    }

    /** If the skipped line is a title, the real header passes for data, or its names are lost. */
    private boolean checkSkippedTitle(int tableStart) {
        for (int row = 1; row < Math.min(index.rows(), MOST_TITLE_LINES); row++) {
            boolean header = filledCells(row) > filledCells(0) ? isHeader(row) || namesYears(row) : repeatsNames(row);
            if (header && !isHeader(0)) {
                reportTitle(Check.DELIMITER, row);
                return true;
            }
        }
        if (tableStart == 0 || tableStart == index.rows() || isHeader(0)) {
            return false;
        }
        boolean narrow = index.width(0) < index.width(tableStart);
        // A header may lack the name of its first column, as pandas writes one.
        boolean padded = index.width(0) > 1 && index.filledWidth(0) <= 1;
        // A script may well skip a line above a table that has no header.
        boolean namesFields = fields.isEmpty() && !dialect.quoted();
        if ((narrow && namesFields) || ((narrow || padded) && hasOnlyWords(tableStart))) {
            reportTitle(Check.DELIMITER, tableStart);
            return true;
        }
        return false;
    }

    /** Whether a record names columns by year, as published tables do: it has two in a row, and the next record none. */
    private boolean namesYears(int row) {
        if (row + 1 == index.rows()
                || filledCells(0) >= filledCells(row) - 1
                || index.filledWidth(0) >= index.filledWidth(row)
                || sample.fields(row + 1).stream().anyMatch(LayoutChecks::isYear)) {
            return false;
        }
        List<String> cells = sample.fields(row);
        return IntStream.range(1, cells.size())
                .anyMatch(i -> isYear(cells.get(i - 1))
                        && isYear(cells.get(i))
                        && Math.abs(Integer.parseInt(cells.get(i)) - Integer.parseInt(cells.get(i - 1))) == 1);
    }

    private static boolean isYear(String cell) {
        return cell.matches("(19|20)[0-9]{2}");
    }

    /** Whether a record has all the names of AS, and the first record none of them. */
    private boolean repeatsNames(int row) {
        return fields.size() > 1 && namesIn(row) == fields.size() && namesIn(0) == 0;
    }

    private int namesIn(int row) {
        int named = 0;
        for (int i = 0; i < Math.min(fields.size(), index.width(row)); i++) {
            int start = index.fieldStart(row, i);
            String cell = new String(index.data, start, index.fieldEnd(row, i) - start, StandardCharsets.UTF_8);
            String name = cell.replace("\"", "").strip().replace(' ', '_');
            named += name.length() > 1 && name.equalsIgnoreCase(fields.get(i).name()) ? 1 : 0;
        }
        return named;
    }

    private boolean hasOnlyWords(int row) {
        FieldIndex copy = sample.cut();
        for (int i = 0; i < copy.filledWidth(row); i++) {
            if (!copy.column(i, row, row + 1).stringAt(0).matches("(?s)\\W*(\\pL.*)?")) {
                return false;
            }
        }
        return true;
    }

    private void reportTitle(Check check, int lines) {
        errors.reportRow(
                check,
                "title " + check.key(),
                index,
                0,
                "the file starts with a title or a blank line, which is read as "
                        + (dialect.header() ? "the header" : "data"),
                "remove the " + LoadSchemas.count(lines, "line") + " above the table"
                        + (dialect.header() ? "" : ", or FILTER such rows out"));
    }

    private int filledCells(int row) {
        int filled = 0;
        for (int field = 0; field < index.width(row); field++) {
            filled += index.fieldEnd(row, field) > index.fieldStart(row, field) ? 1 : 0;
        }
        return filled;
    }

    private boolean checkHeader() {
        if (index.rows() < 2 || !isHeader(0)) {
            return false;
        }
        errors.reportRow(
                Check.VALUES,
                "header",
                index,
                0,
                "the first line looks like a header, but is read as data",
                "to skip it, load " + dialect.withHeader().using());
        return true;
    }

    /** Whether a record repeats the names of AS, or has names where the next one has its numbers and dates. */
    private boolean isHeader(int row) {
        int shared = Math.min(fields.size(), index.width(row));
        int typed = 0;
        FieldIndex copy = dialect.quoted() ? sample.cut() : index;
        for (int i = 0; i < shared; i++) {
            String cell = copy.column(i, row, row + 1).stringAt(0).strip();
            Field field = fields.get(i);
            if (cell.isEmpty()
                    || !Character.isLetter(cell.charAt(cell.length() > 1 && cell.startsWith("\"") ? 1 : 0))) {
                return false;
            }
            typed += isTyped(field.type()) && !LiteralKind.isMissingMark(cell) ? 1 : 0;
        }
        return 2 * namesIn(row) > shared
                || (typed > 0 && readable(row) == 0 && row + 1 < index.rows() && readable(row + 1) >= typed);
    }

    /** How many of a record's fields that are not text can be read as their types. */
    private int readable(int row) {
        FieldIndex copy = dialect.quoted() ? sample.cut() : index;
        int count = 0;
        for (int i = 0; i < fields.size(); i++) {
            Type type = fields.get(i).type();
            if (isTyped(type)) {
                count += TextValues.read(copy.column(i, row, row + 1), type, DateTimeZone.UTC, new Losses())
                                .isNull(0)
                        ? 0
                        : 1;
            }
        }
        return count;
    }

    private static boolean isTyped(Type type) {
        return type.kind() != Kind.CHARARRAY && type.kind() != Kind.BYTEARRAY;
    }
}

package trotter.formats.text;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.text.TextValues;
import trotter.formats.format.Schemas;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Judges from a sample whether a file is laid out as its LOAD says: the delimiter, a title, a header and quotes. */
final class LayoutChecks {
    private static final byte[] COMMON_DELIMITERS = {'\t', ',', ';', '|', 1, ' '};

    private final Sample sample;
    private final Dialect dialect;
    private final DataProblems problems;
    private final FieldIndex index;
    private final List<Field> fields;

    /** Checks against the fields that the file should have, which are none if that is not known. */
    LayoutChecks(Sample sample, Dialect dialect, List<Field> fields, DataProblems problems) {
        this.sample = sample;
        this.dialect = dialect;
        this.fields = fields;
        this.problems = problems;
        this.index = sample.cut();
    }

    /**
     * Runs the checks, and returns whether the first record was reported as not being data.
     *
     * @param wantsSeveral whether the script reads a field after the first
     */
    boolean run(boolean wantsSeveral) {
        if (index.rows() == 0 || dialect.delimiter() == '\n' || checkDelimiter(wantsSeveral)) {
            return false;
        }
        for (int row = 0; !dialect.quoted() && (wantsSeveral || fields.isEmpty()) && row < index.rows(); row++) {
            if (checkQuotes(index, row, false, sample.offset(index, row), dialect, problems)) {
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

    /** Scripts from Apache Pig may clear up after CSVExcelStorage themselves, so only {@code -header} stops. */
    private Check headerCheck() {
        return dialect.header() && !dialect.quoted() ? Check.DELIMITER : Check.VALUES;
    }

    /** AS goes by position, which is a mistake if the header has one of its names in another place. */
    private void checkColumnOrder() {
        List<String> cells = sample.firstFields();
        Map<String, Integer> places = new HashMap<>();
        for (int i = cells.size() - 1; i >= 0; i--) {
            places.put(comparable(cells.get(i)), i);
        }
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.get(i).name();
            int field = i;
            int place = name == null ? i : places.getOrDefault(comparable(name), i);
            if (name != null
                    && place != i
                    && (i >= cells.size() || !comparable(cells.get(i)).equals(comparable(name)))) {
                problems.report(
                        headerCheck(),
                        "column order",
                        1,
                        () -> new DataProblems.Event(
                                "'" + name + "' is field " + (field + 1) + " of the schema, but column " + (place + 1)
                                        + " of the header",
                                sample.offset(index, 0),
                                sample.quote(index, 0),
                                "fields are read by position: name them in the order of the file's columns"));
                return;
            }
        }
    }

    private static String comparable(String name) {
        return name.strip().replace(' ', '_').toLowerCase(Locale.ROOT);
    }

    private boolean checkDelimiter(boolean wantsSeveral) {
        int width = commonWidth(index, 0);
        boolean absent = index.cutCount == index.rows();
        boolean expected = fields.size() > 1
                ? width >= fields.size() && !onlyDecimalCommas()
                : !absent || !(wantsSeveral || (dialect.header() && fields.isEmpty()));
        if (expected || (absent && width == 0)) {
            return false;
        }
        Dialect loose = null;
        for (byte delimiter : COMMON_DELIMITERS) {
            for (Dialect other : List.of(
                    dialect.withDelimiter(delimiter),
                    dialect.withDelimiter(delimiter).withStyle(Dialect.Style.EXCEL))) {
                int otherWidth = delimiter == dialect.delimiter() || !sample.holds(delimiter)
                        ? 0
                        : commonWidth(sample.cut(other.newIndex(delimiter)), 0);
                boolean exact =
                        otherWidth > 1 && (otherWidth == fields.size() || (fields.isEmpty() && dialect.header()));
                // Spaces are in most text, so they prove too little to stop at.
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
            for (int field = index.firsts[row]; field < index.firsts[row + 1] - 1; field++) {
                int cut = index.cuts[field];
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
        String delimiter = Dialect.literal(dialect.delimiter());
        problems.report(
                check,
                "delimiter " + check.key(),
                1,
                () -> new DataProblems.Event(
                        absent
                                ? "the delimiter " + delimiter
                                        + " is not in the first lines, so each would be read as one field"
                                : "another delimiter than " + delimiter + " cuts the first lines into the "
                                        + fields.size() + " fields that AS names",
                        sample.offset(index, 0),
                        sample.quote(index, 0),
                        other == null
                                ? "name the file's delimiter, as in "
                                        + dialect.withDelimiter((byte) ',').using()
                                : "the fields are separated by " + Dialect.literal(other.delimiter()) + ": load "
                                        + other.using()));
    }

    /** The width of all records from one on that are not blank: zero if there are none, and -1 if they differ. */
    private static int commonWidth(FieldIndex records, int from) {
        int width = 0;
        for (int row = from; row < records.rows() && width >= 0; row++) {
            if (records.length(row) > 0) {
                width = width == 0 || width == records.width(row) ? records.width(row) : -1;
            }
        }
        return width;
    }

    /**
     * Reports a record with a field in double quotes, which PigStorage keeps, and says whether it has one.
     *
     * @param cutShort whether the record lacks fields, so that a quote may close on a later line
     */
    static boolean checkQuotes(
            FieldIndex records, int row, boolean cutShort, long offset, Dialect dialect, DataProblems problems) {
        boolean opened = false;
        int start = records.start(row);
        for (int field = records.firsts[row]; field < records.firsts[row + 1]; field++) {
            int end = records.cuts[field];
            boolean opens = !opened && end > start && records.data[start] == '"';
            opened |= opens;
            boolean closes = opened && end > start + (opens ? 1 : 0) && records.data[end - 1] == '"';
            if (closes || (opened && cutShort && field == records.firsts[row + 1] - 1)) {
                problems.report(
                        Check.VALUES,
                        "quotes",
                        1,
                        () -> new DataProblems.Event(
                                "a field is in double quotes, which PigStorage reads as data, cutting at any delimiter inside them",
                                offset,
                                Samples.quote(records.data, records.start(row), records.length(row)),
                                "to read CSV, load "
                                        + dialect.withStyle(
                                                        closes ? Dialect.Style.EXCEL : Dialect.Style.EXCEL_MULTILINE)
                                                .using()));
                return true;
            }
            start = end + 1;
        }
        return false;
    }

    /** A title has one cell or none above a table of several columns. Spreadsheets pad it with delimiters. */
    private boolean checkTitle() {
        int tableStart = 0;
        while (tableStart < index.rows() && filledCells(tableStart) <= 1) {
            tableStart++;
        }
        if (tableStart == 0
                || tableStart == index.rows()
                || commonWidth(index, tableStart) < 2
                || (index.length(0) == 0 && !dialect.header())) {
            return false;
        }
        boolean aboveHeader = isHeader(tableStart);
        if (!aboveHeader
                && !dialect.header()
                && (index.width(0) > 1 || index.rows() - tableStart < 2 || readable(0) > 0)) {
            return false;
        }
        // A skipped header may be a title, and the real header then passes for data or leaves columns unnamed.
        Check check = aboveHeader || (fields.isEmpty() && index.width(0) == 1) ? headerCheck() : Check.VALUES;
        int lines = tableStart;
        problems.report(
                check,
                "title " + check.key(),
                1,
                () -> new DataProblems.Event(
                        "the file starts with a title or a blank line, which is read as "
                                + (dialect.header() ? "the header" : "data"),
                        sample.offset(index, 0),
                        sample.quote(index, 0),
                        "remove the " + Schemas.count(lines, "line") + " above the table"
                                + (dialect.header() ? "" : ", or FILTER such rows out")));
        return true;
    }

    private int filledCells(int row) {
        int filled = 0;
        int start = index.start(row);
        for (int field = index.firsts[row]; field < index.firsts[row + 1]; field++) {
            filled += index.cuts[field] > start ? 1 : 0;
            start = index.cuts[field] + 1;
        }
        return filled;
    }

    private boolean checkHeader() {
        if (index.rows() < 2 || !isHeader(0)) {
            return false;
        }
        problems.report(
                Check.VALUES,
                "header",
                1,
                () -> new DataProblems.Event(
                        "the first line looks like a header, but is read as data",
                        sample.offset(index, 0),
                        sample.quote(index, 0),
                        "to skip it, load " + dialect.withHeader().using()));
        return true;
    }

    /** Whether a record repeats the names of AS, or has names where the next one has its numbers and dates. */
    private boolean isHeader(int row) {
        int shared = Math.min(fields.size(), index.width(row));
        int named = 0;
        int typed = 0;
        FieldIndex copy = dialect.quoted() ? sample.cut() : index;
        for (int i = 0; i < shared; i++) {
            String cell = copy.column(i, row, row + 1).stringAt(0).strip();
            Field field = fields.get(i);
            if (cell.isEmpty()
                    || !Character.isLetter(cell.charAt(cell.length() > 1 && cell.startsWith("\"") ? 1 : 0))) {
                return false;
            }
            named += cell.length() > 1 && cell.replace(' ', '_').equalsIgnoreCase(field.name()) ? 1 : 0;
            typed += isTyped(field.type()) && !isMissingMark(cell) ? 1 : 0;
        }
        return 2 * named > shared
                || (typed > 0 && readable(row) == 0 && row + 1 < index.rows() && readable(row + 1) >= typed);
    }

    private static boolean isMissingMark(String cell) {
        return List.of("na", "n/a", "null", "none", "nan").contains(cell.toLowerCase(Locale.ROOT));
    }

    /** How many of a record's fields that are not text can be read as their types. */
    private int readable(int row) {
        FieldIndex copy = dialect.quoted() ? sample.cut() : index;
        int count = 0;
        for (int i = 0; i < fields.size(); i++) {
            Type type = fields.get(i).type();
            if (isTyped(type)) {
                count += TextValues.read(copy.column(i, row, row + 1), type, DateTimeZone.UTC, new RowTally())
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

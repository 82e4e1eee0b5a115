package trotter.formats.text.check;

import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.formats.format.LoadSchemas;
import trotter.formats.text.CsvIndex;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Dialect;
import trotter.formats.text.FieldIndex;
import trotter.formats.text.FieldsRead;
import trotter.formats.text.RecordEnds;
import trotter.formats.text.RecordSample;
import trotter.formats.text.TextFile;

/**
 * Finds the rows of one piece whose columns have moved: those that are wider than the header, those that PigStorage
 * cuts inside quotes, and those that a lone quote shortens in CSV. A row of the usual width costs one comparison.
 */
public final class RowWidthChecks {
    /** A quote that is still open after this many lines is taken for data. */
    private static final int MOST_QUOTED_LINES = 100;

    private final TextFile file;
    private final FieldIndex index;
    private final Dialect dialect;
    private final FieldsRead read;
    private final DataErrors errors;

    /** The fewest fields that a whole row has. */
    private final int expected;

    /** The most values that a row may have: as many as the header or the schema names. */
    private final int limit;

    /** Whether rows may end with a delimiter, since none of the first ones has just the header's fields. */
    private final boolean endsWithDelimiter;

    /** The first rows, if all of them are wider than that, as when the header has no name for the first column. */
    private final @Nullable FieldIndex afterShortHeader;

    /** The least width of a whole row that was not cut inside quotes, or zero until one is seen. */
    private int usual;

    /** The common width of the first rows if they are read as CSV, or zero until it is needed. */
    private int csvWidth;

    /**
     * A check for the chunks of one index.
     *
     * @param sample needed only if the file has a header
     */
    public RowWidthChecks(
            TextFile file, @Nullable RecordSample sample, FieldIndex index, FieldsRead read, DataErrors errors) {
        this.file = file;
        this.index = index;
        this.dialect = file.dialect();
        this.read = read;
        this.errors = errors;
        FieldIndex first = sample == null || !dialect.header() ? null : sample.cut();
        int names = first == null || first.rows() == 0 ? 0 : first.width(0);
        this.expected = Math.max(1, Math.max(names, read.fields().size()));
        this.limit = names > 1 ? expected : Integer.MAX_VALUE;
        boolean exact = false;
        for (int row = 1; first != null && row < first.rows() && !exact; row++) {
            exact = first.width(row) == limit;
        }
        this.endsWithDelimiter = !exact;
        this.afterShortHeader =
                first != null && LayoutChecks.commonWidth(first, 1) > limit && first.filledWidth(1) > limit
                        ? first
                        : null;
    }

    /** The width of the rows that need no check. */
    public int usual() {
        return usual;
    }

    /** Checks a row that is not blank. */
    public void check(int row, int width) {
        if (width != usual) {
            checkUnusual(row, width);
        }
    }

    private void checkUnusual(int row, int width) {
        if (width < expected) {
            if (index instanceof CsvIndex csv) {
                checkJoined(csv, row);
            } else if (index.hasQuotes() && !checkLineBreak(row) && row > 0) {
                checkLineBreak(row - 1);
            }
        } else if (width == expected || dialect.quoted() || !index.hasQuotes() || !checkQuotedDelimiter(row, width)) {
            if (width > limit) {
                checkWide(row);
            } else if (usual == 0 || width < usual) {
                usual = width;
            }
        }
    }

    /** In CSV a quote in the middle of a field, such as an inch mark, takes the delimiters after it for data. */
    private void checkJoined(CsvIndex csv, int row) {
        for (int field = 0; csv.hasIrregularQuotes() && field < index.width(row); field++) {
            int start = index.fieldStart(row, field);
            if (!csv.opensWithQuote(start)) {
                String moved = read.firstFrom(field);
                for (int at = start; moved != null && at < index.fieldEnd(row, field); at++) {
                    if (index.isDelimiter(at)) {
                        report(
                                Check.DELIMITER,
                                "joined",
                                row,
                                "a lone quote inside a field joins the next column to it, so '" + moved
                                        + "' would be wrong",
                                "if the file does not quote its fields, load " + using(Dialect.Style.PLAIN));
                        return;
                    }
                }
            }
        }
    }

    private void checkWide(int row) {
        int filled = index.filledWidth(row);
        int values = endsWithDelimiter || filled <= 1 ? filled : index.width(row);
        String field = values > limit ? read.firstFrom(afterShortHeader == null ? 1 : 0) : null;
        if (field == null) {
            return;
        }
        String message = "a row has " + values + " fields but the header names " + LoadSchemas.count(limit, "column")
                + ", so '" + field + "' may come from the wrong column";
        if (afterShortHeader == null) {
            String fix = dialect.quoted() ? "" : " and load " + using(Dialect.Style.EXCEL);
            report(
                    Check.DELIMITER,
                    "wide",
                    row,
                    message,
                    "a value may hold the delimiter: put it in double quotes" + fix);
        } else {
            String fix = "if the header lacks a name, add it, or name all " + values + " columns with AS";
            errors.reportRow(Check.DELIMITER, "wide", afterShortHeader, 1, message, fix);
        }
    }

    /** Says whether quoted delimiters account for a row's extra fields. */
    private boolean checkQuotedDelimiter(int row, int width) {
        int first = -1;
        int joined = width;
        for (int field = opening(row, 0); field >= 0; ) {
            int last = closing(row, field + 1);
            if (last >= 0) {
                first = first < 0 ? field : first;
                joined -= last - field;
            }
            field = last < 0 ? -1 : opening(row, last + 1);
        }
        if (first < 0) {
            return false;
        }
        boolean explained = isWholeRow(joined);
        String moved = explained ? read.firstFrom(first + 1) : null;
        report(
                moved == null ? Check.VALUES : Check.DELIMITER,
                moved == null ? "quotes" : "quoted delimiter",
                row,
                "PigStorage cuts a field at a delimiter inside double quotes"
                        + (moved == null ? "" : ", so '" + moved + "' would come from the wrong column"),
                "to read CSV, load " + using(Dialect.Style.EXCEL));
        return explained ? joined <= limit : limit == Integer.MAX_VALUE;
    }

    /** Whether a row would have all its fields if quotes were respected. */
    private boolean isWholeRow(int width) {
        if (dialect.delimiter().code() == ' ') {
            // Logs are cut at spaces on purpose, with the words of a quoted request as fields.
            return width == usual;
        } else if (expected == 1 && read.requiredColumns().whole() && width != usual) {
            // Nothing says that the rows have columns, unless the first ones are alike as CSV.
            RecordSample sample = file.sample();
            if (csvWidth == 0 && sample != null) {
                csvWidth = LayoutChecks.commonWidth(
                        sample.cut(dialect.withStyle(Dialect.Style.EXCEL).newIndex()), 0);
            }
            return width == csvWidth;
        }
        return width >= expected;
    }

    /** Says whether a row leaves a quote open, and reports it if a later line closes it and so completes the row. */
    private boolean checkLineBreak(int row) {
        int field = opening(row, 0);
        while (field >= 0 && closing(row, field + 1) >= 0) {
            field = opening(row, closing(row, field + 1) + 1);
        }
        if (field < 0) {
            return false;
        }
        boolean completed = false;
        for (int later = row + 1; later < Math.min(index.rows(), row + MOST_QUOTED_LINES); later++) {
            int last = closing(later, 0);
            if (last >= 0) {
                completed = field + index.width(later) - last >= expected;
                break;
            }
        }
        String moved = completed ? read.firstFrom(0) : null;
        report(
                moved == null ? Check.VALUES : Check.DELIMITER,
                moved == null ? "quotes" : "quoted line end",
                row,
                "PigStorage cuts a row at a line end inside double quotes"
                        + (moved == null ? "" : ", so '" + moved + "' would come from the wrong column"),
                "to read CSV, load " + using(Dialect.Style.EXCEL_MULTILINE));
        return true;
    }

    /** The first field from this one on that starts with a quote and does not close it, or -1. */
    private int opening(int row, int from) {
        for (int field = from; field < index.width(row); field++) {
            int at = index.fieldStart(row, field);
            int end = index.fieldEnd(row, field);
            while (at < end && index.data[at] == ' ') {
                at++;
            }
            if (at < end && index.data[at] == '"' && hasOddQuotes(at, end)) {
                return field;
            }
        }
        return -1;
    }

    /** The first field from this one on that ends with a quote that it did not open, or -1. */
    private int closing(int row, int from) {
        for (int field = from; field < index.width(row); field++) {
            int start = index.fieldStart(row, field);
            int end = index.fieldEnd(row, field);
            while (end > start && index.data[end - 1] == ' ') {
                end--;
            }
            if (end > start && index.data[end - 1] == '"' && hasOddQuotes(start, end)) {
                return field;
            }
        }
        return -1;
    }

    private boolean hasOddQuotes(int from, int to) {
        return RecordEnds.LineEnds.oddQuotes(index.data, from, to);
    }

    private String using(Dialect.Style style) {
        return dialect.withStyle(style).using();
    }

    private void report(Check check, String kind, int row, String message, String fix) {
        errors.reportRow(check, kind, index, row, message, fix);
    }
}

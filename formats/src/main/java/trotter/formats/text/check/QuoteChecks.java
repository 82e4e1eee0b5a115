package trotter.formats.text.check;

import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.formats.text.CsvIndex;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Dialect;
import trotter.formats.text.FieldsRead;
import trotter.formats.text.RecordEnds;
import trotter.formats.text.TextFile;
import trotter.language.source.Diagnostic;

/** Reports the quotes of a CSV chunk that do not pair up as the format has them. */
public record QuoteChecks(TextFile file, CsvIndex csv, FieldsRead read, DataErrors errors) {
    public void run() {
        if (csv.hasIrregularQuotes()) {
            for (int row = 0; row < csv.rows() + (csv.endsInQuotes() ? 1 : 0); row++) {
                checkBackslashes(row);
            }
        }
        if (csv.endsInQuotes()) {
            throw Diagnostic.error(
                            "a quote in the record at " + file.place(csv.offset(csv.rows())) + " is never closed", null)
                    .withNote(
                            "the file may be cut short; a quote that is data must be doubled, in a field that is itself quoted")
                    .exception();
        } else if (csv.brokenCount() > 0) {
            reportBroken();
        }
    }

    /** A backslash before a quote is ordinary in {@code "C:\dir\"}, so the record must make sense only as escaped. */
    private void checkBackslashes(int row) {
        int start = csv.start(row);
        int end = row < csv.rows() ? start + csv.length(row) : csv.end();
        int escape = start;
        while (escape + 1 < end && (csv.data[escape] != '\\' || csv.data[escape + 1] != '"')) {
            escape++;
        }
        if (escape + 1 >= end || recordEnd(start, end, false) == end) {
            return;
        }
        int escapedEnd = recordEnd(start, csv.end(), true);
        if (escapedEnd < 0) {
            return;
        }
        int column = 0;
        while (row < csv.rows() && escapedEnd == end && csv.fieldEnd(row, column) < escape) {
            column++;
        }
        boolean merged = escapedEnd != end;
        boolean moved = merged || !keepsCuts(row);
        if (merged || (moved ? read.firstFrom(column) != null : readsEscaped(row))) {
            report(
                    Check.DELIMITER,
                    "backslash",
                    1,
                    start,
                    "a quote is escaped with a backslash, which CSV reads as data, so "
                            + (merged ? "rows" : moved ? "columns" : "the quotes of a value") + " would be "
                            + (moved ? "cut in the wrong places" : "lost"),
                    "export the file with doubled quotes (in Spark, the option escape '\"'), or replace each \\\" in it with \"\"");
        }
    }

    /** Whether each field of the index is one whole field when backslashes escape. */
    private boolean keepsCuts(int row) {
        for (int column = 0; column < csv.width(row); column++) {
            int end = csv.fieldEnd(row, column);
            if (fieldEnd(csv.fieldStart(row, column), csv.end(), true) != end) {
                return false;
            }
        }
        return true;
    }

    private boolean readsEscaped(int row) {
        for (int column = 0; column < csv.width(row); column++) {
            int end = csv.fieldEnd(row, column);
            if (read.includes(column) && fieldEnd(csv.fieldStart(row, column), end, false) != end) {
                return true;
            }
        }
        return false;
    }

    /** Where a record ends if its quotes only enclose whole fields, and otherwise -1. */
    private int recordEnd(int from, int limit, boolean backslashes) {
        int at = fieldEnd(from, limit, backslashes);
        while (at >= 0 && at < limit && csv.isDelimiter(at)) {
            at = fieldEnd(at + csv.delimiterLength(), limit, backslashes);
        }
        return at;
    }

    private int fieldEnd(int from, int limit, boolean backslashes) {
        byte[] data = csv.data;
        boolean inside = from < limit && data[from] == '"';
        int at = inside ? from + 1 : from;
        while (at < limit && (inside || !endsField(at))) {
            boolean pair = at + 1 < limit
                    && (backslashes
                            ? data[at] == '\\' && (data[at + 1] == '"' || data[at + 1] == '\\')
                            : inside && data[at] == '"' && data[at + 1] == '"');
            if (!pair && data[at] == '"') {
                return inside && (at + 1 == limit || endsField(at + 1)) ? at + 1 : -1;
            }
            at += pair ? 2 : 1;
        }
        return inside ? -1 : at;
    }

    private boolean endsField(int at) {
        return csv.data[at] == '\n' || csv.data[at] == '\r' || csv.isDelimiter(at);
    }

    private void reportBroken() {
        Dialect dialect = file.dialect();
        int start = csv.firstBroken();
        if (csv.opensWithQuote(start)) {
            report(
                    Check.DELIMITER,
                    "open quote",
                    csv.brokenCount(),
                    start,
                    "a field opens with a quote that its line does not close",
                    "if fields hold line breaks, load "
                            + dialect.withStyle(Dialect.Style.EXCEL_MULTILINE).using());
        } else {
            boolean multiline = dialect.style() == Dialect.Style.EXCEL_MULTILINE;
            report(
                    multiline ? Check.DELIMITER : Check.VALUES,
                    "stray quote",
                    csv.brokenCount(),
                    start,
                    "a lone quote inside a field joins "
                            + (multiline ? "the lines that follow" : "the rest of the line") + " to it",
                    "if the file does not quote its fields, load "
                            + dialect.withStyle(Dialect.Style.PLAIN).using());
        }
    }

    private void report(Check check, String kind, int count, int start, String message, String fix) {
        errors.report(check, kind, count, () -> {
            int length = Math.max(0, RecordEnds.LINES.next(csv.data, start, start, csv.end()) - 1 - start);
            return new DataErrors.Event(message, csv.offsetOf(start), Samples.quote(csv.data, start, length), fix);
        });
    }
}

package trotter.formats.text.csv;

import java.util.BitSet;
import java.util.function.IntPredicate;
import trotter.engine.task.Check;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Dialect;
import trotter.formats.text.QuotedFieldIndex;
import trotter.formats.text.TextFile;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** Leaves only a table's rows in the index of a chunk, and reports the records that do not fit the table. */
record CsvRowChecks(CsvLayout layout, QuotedFieldIndex index, DataErrors errors) {
    /** @param unfinished tells the row in which the file ends without a line end */
    void run(IntPredicate unfinished) {
        int first = 0;
        while (first < index.rows() && index.offset(first) < layout.dataStart()) {
            first++;
        }
        checkQuotes(index, first, index.rows(), errors);
        // A sample may start inside quotes, and then see any record as open.
        if (index.endsInQuotes() && !errors.warnings().isMuted()) {
            throw neverClosed(index, errors.file());
        }
        BitSet dropped = new BitSet();
        dropped.set(0, first);
        int width = layout.header().size();
        for (int row = nextUnusual(first, width); row < index.rows(); row = nextUnusual(row + 1, width)) {
            dropped.set(row, !isRow(row, width, unfinished));
        }
        if (!dropped.isEmpty()) {
            index.dropRows(dropped.nextSetBit(0), dropped::get);
        }
    }

    /** The next row that has another width, or no value in its first field. */
    private int nextUnusual(int from, int width) {
        int row = from;
        for (; row < index.rows() && index.width(row) == width; row++) {
            int start = index.start(row);
            byte lead = index.data[start];
            if (lead == ' ' || index.fieldEnd(row, 0) - start <= (lead == '"' ? 2 : 0)) {
                break;
            }
        }
        return row;
    }

    private boolean isRow(int row, int width, IntPredicate unfinished) {
        int values = index.valuesWidth(row);
        if (values == 0) {
            // In a table of one column a blank line is a null. A STORE writes a row of nulls with a pair of quotes.
            int quotes = quotes(row);
            return width == 1 || (layout.quotesAll() ? quotes == 2 && index.width(row) > 1 : quotes > 0);
        } else if (values > width) {
            report(
                    Check.DELIMITER,
                    row,
                    "a row has " + values + " fields, but the table has " + width,
                    "a value that holds the delimiter must be in double quotes; if the layout was misjudged,"
                            + " add the option '-delimiter' or '-skip'");
        } else if (index.width(row) == 1 && width > 1) {
            report(
                    Check.DELIMITER,
                    row,
                    "a line without the delimiter " + layout.delimiter() + " stands among rows of " + width + " fields",
                    "if it is a note, the setting below skips it, as '-skip' does above the table; a value that holds"
                            + " a line end must be in double quotes");
            return false;
        } else if (index.width(row) < width && unfinished.test(row)) {
            report(
                    Check.DELIMITER,
                    row,
                    "the file ends in the middle of a row",
                    "it may be cut short: copy or export it again");
        } else if (index.width(row) < width) {
            report(
                    Check.VALUES,
                    row,
                    errors.withOutcome(
                            Check.VALUES, "a row has fewer fields than the table's " + width, "its last ones are null"),
                    "if it lacks an earlier field, its values are in the wrong columns");
        }
        return true;
    }

    private int quotes(int row) {
        int count = 0;
        for (int at = index.start(row); at < index.start(row) + index.length(row); at++) {
            count += index.data[at] == '"' ? 1 : 0;
        }
        return count;
    }

    private void report(Check check, int row, String message, String fix) {
        errors.reportRow(check, fix, index, row, message, fix);
    }

    /** Warns if the last row of a file's last chunk is called a total. */
    void checkTotals() {
        int row = index.rows() - 1;
        if (row > 0 && index.quote(row).matches("(?is)'\"?(grand )?totals?:?\"? *[,;|\\\\].*")) {
            report(
                    Check.VALUES,
                    row,
                    "the last row looks like totals, but is read as data",
                    "if it is not data, remove it or FILTER it out");
        }
    }

    /** Reports a quoted field in these rows that goes on after its closing quote, since its end is then in doubt. */
    static void checkQuotes(QuotedFieldIndex index, int from, int to, DataErrors errors) {
        int quote = index.nextEarlyClosing(index.start(from));
        if (quote >= 0 && quote < index.start(to)) {
            int row = from;
            while (index.start(row + 1) <= quote) {
                row++;
            }
            errors.reportRow(
                    Check.DELIMITER,
                    "quote",
                    index,
                    row,
                    "a quoted field goes on after its closing quote",
                    quoteFix(index.data, index.start(row), quote + 1, errors.file()));
        }
    }

    static ScriptException neverClosed(QuotedFieldIndex index, TextFile file) {
        int row = index.rows();
        return Diagnostic.error("a quote in the record at " + file.place(index.offset(row)) + " is never closed", null)
                .withNote("the file may be cut short")
                .withNote(quoteFix(index.data, index.start(row), index.data.length, file))
                .exception();
    }

    private static String quoteFix(byte[] data, int from, int to, TextFile file) {
        for (int at = from + 1; at < to; at++) {
            if (data[at] == '"' && data[at - 1] == '\\') {
                return "if a backslash escapes the quotes in this file, add the option '-escape \\\\'";
            }
        }
        return "a quote inside quotes must be doubled; if the file has another delimiter, add the option '-delimiter'; if it does not quote its fields, load "
                + file.dialect().withStyle(Dialect.Style.PLAIN).withHeader().using();
    }
}

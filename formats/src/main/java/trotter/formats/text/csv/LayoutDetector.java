package trotter.formats.text.csv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Warnings;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesVector;
import trotter.formats.file.DataFile;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Delimiter;
import trotter.formats.text.FieldIndex;
import trotter.formats.text.QuotedFieldIndex;
import trotter.formats.text.RecordSample;
import trotter.formats.text.TextFile;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/** Finds a file's delimiter and header in its first lines, and stops where they could be read in two ways. */
final class LayoutDetector {
    /** In the order in which they are preferred. */
    static final String DELIMITERS = "\t,;|";

    private static final int SAMPLE_BYTES = 1 << 16;
    private static final int SAMPLE_ROWS = 100;

    private final DataFile file;
    private final CsvOptions options;
    private final Settings settings;
    private final TextFile text;
    private final RecordSample sample;

    private LayoutDetector(DataFile file, CsvOptions options, Settings settings, TextFile text, RecordSample sample) {
        this.file = file;
        this.options = options;
        this.settings = settings;
        this.text = text;
        this.sample = sample;
    }

    /** Gives null for a file that has no table. */
    static @Nullable CsvLayout detect(DataFile file, CsvOptions options, Settings settings) {
        TextFile text = options.open(file, Delimiter.COMMA, settings);
        RecordSample sample = text.firstLines(options.skip > 0 ? 4 * SAMPLE_BYTES : SAMPLE_BYTES);
        return sample == null ? null : new LayoutDetector(file, options, settings, text, sample).detect();
    }

    private @Nullable CsvLayout detect() {
        DataErrors errors = new DataErrors(text, 0, null, new Warnings(settings));
        sample.checkSignature(errors);
        Delimiter stated = statedDelimiter();
        int from = Math.max(options.skip, stated == null ? 0 : 1);
        Delimiter delimiter = options.delimiter != null ? options.delimiter : stated != null ? stated : delimiter(from);
        QuotedFieldIndex index = cut(delimiter);
        List<FirstRows.Row> rows = rows(index, from);
        FirstRows table = new FirstRows(rows, delimiter, text);
        int top = table.top(options);
        if (top == rows.size()) {
            return noTable(index, errors);
        }
        int topRow = rows.get(top).number();
        int firstData = options.header ? top + 1 : top;
        QuotedFieldIndex raw = cut(delimiter);
        if (options.header) {
            CsvRowChecks.checkQuotes(raw, topRow, topRow + 1, errors);
            if (!Utf8.isValid(raw.data, raw.start(topRow), raw.length(topRow))) {
                errors.badEncoding(
                        "the header", 1, raw.offset(topRow), raw.data, raw.start(topRow), raw.length(topRow));
            }
        }
        List<List<String>> values = new ArrayList<>();
        boolean quotesAll = true;
        boolean hasNumber = false;
        for (FirstRows.Row row : rows.subList(firstData, rows.size())) {
            values.add(row.cells());
            quotesAll &= row.quotesAll() || row.filled() == 0;
            hasNumber |= row.hasValues();
        }
        return new CsvLayout(
                delimiter,
                options.header ? table.names(top) : Collections.nCopies(table.width(), ""),
                index.offset(topRow),
                index.offset(options.header ? topRow + 1 : topRow),
                quotesAll && hasNumber,
                NumberFormat.of(options, delimiter, values));
    }

    private @Nullable CsvLayout noTable(QuotedFieldIndex index, DataErrors errors) {
        if (index.endsInQuotes()) {
            throw CsvRowChecks.neverClosed(index, errors.file());
        } else if (!sample.isWhole()) {
            throw Diagnostic.error("no table starts in the first " + index.rows() + " lines of '" + file + "'", null)
                    .withLabel("remove the lines above it")
                    .exception();
        }
        return null;
    }

    private QuotedFieldIndex cut(Delimiter delimiter) {
        return (QuotedFieldIndex)
                sample.cut(options.open(file, delimiter, settings).newIndex());
    }

    /** The delimiter of a first line such as {@code sep=;}, which Excel obeys. */
    private @Nullable Delimiter statedDelimiter() {
        String line = sample.firstLine();
        int at = line.startsWith("\"") ? 1 : 0;
        return line.regionMatches(true, at, "sep=", 0, 4) && line.matches("(?is)\"?sep=[^\"\\p{Alnum}]\"?[,;\t|]*")
                ? Delimiter.of(line.codePointAt(at + 4))
                : null;
    }

    private Delimiter delimiter(int from) {
        Delimiter best = Delimiter.COMMA;
        Delimiter rival = null;
        long bestScore = Long.MIN_VALUE;
        for (int i = 0; i < DELIMITERS.length(); i++) {
            Delimiter delimiter = Delimiter.of(DELIMITERS.charAt(i));
            long score = sample.holds(delimiter.bytes()) ? score(cut(delimiter), from) : Long.MIN_VALUE;
            if (score > bestScore) {
                best = delimiter;
                bestScore = score;
                rival = null;
            } else if (score == bestScore && score != Long.MIN_VALUE && !best.equals(Delimiter.TAB)) {
                rival = delimiter;
            }
        }
        if (rival != null) {
            throw Diagnostic.error(
                            "both " + best + " and " + rival + " could separate the fields of '" + file + "'", null)
                    .withLabel("add the option '-delimiter " + CsvOptions.written(best) + "' or '-delimiter "
                            + CsvOptions.written(rival) + "'")
                    .exception();
        }
        return best;
    }

    /**
     * How well a delimiter fits. First counts the lines that it cuts, less those after them that it does not. Then count
     * the lines that are as wide as the one before.
     */
    private static long score(QuotedFieldIndex index, int from) {
        long cut = 0;
        int even = 0;
        int width = 0;
        int seen = 0;
        boolean cutsFirst = false;
        for (int row = from; row < index.rows() && seen < SAMPLE_ROWS; row++) {
            if (index.isBlankLine(row) || isComment(index, row)) {
                continue;
            }
            int early = index.nextEarlyClosing(index.start(row));
            boolean cuts = index.width(row) > 1 && (early < 0 || early >= index.start(row + 1));
            cutsFirst |= cuts && seen == 0;
            seen++;
            cut += cuts ? 1 : width > 0 ? -1 : 0;
            even += cuts && index.width(row) == width ? 1 : 0;
            width = cuts ? index.width(row) : width;
        }
        return cut > 0 || cutsFirst ? cut * SAMPLE_ROWS + even : Long.MIN_VALUE;
    }

    /** A value such as {@code #1} or {@code #ff0000} has no space after its sign. */
    private static boolean isComment(FieldIndex index, int row) {
        int start = index.start(row);
        return index.data[start] == '#' && (index.data[start + 1] == ' ' || index.data[start + 1] == '#');
    }

    private static List<FirstRows.Row> rows(QuotedFieldIndex index, int from) {
        List<FirstRows.Row> rows = new ArrayList<>();
        int[] start = new int[1];
        int[] length = new int[1];
        for (int row = from, seen = 0; row < index.rows() && seen < SAMPLE_ROWS; row++) {
            boolean comment = isComment(index, row);
            List<String> cells = new ArrayList<>();
            boolean quotesAll = true;
            boolean quotesFirst = index.data[index.start(row)] == '"';
            for (int column = 0; column < index.width(row); column++) {
                BytesVector value = index.column(column, row, row + 1, start, length);
                cells.add(value.stringAt(0).strip());
                quotesAll &= QuotedFieldIndex.wasQuoted(value, 0);
            }
            rows.add(new FirstRows.Row(row, index.offset(row), cells, comment, quotesFirst, quotesAll));
            seen += comment || index.length(row) == 0 ? 0 : 1;
        }
        return rows;
    }
}

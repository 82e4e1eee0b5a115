package trotter.formats.text.csv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import trotter.engine.cast.Samples;
import trotter.formats.text.Delimiter;
import trotter.formats.text.TextFile;
import trotter.formats.text.check.LiteralKind;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** The first records of a CSV file, among which its table starts. */
final class FirstRows {
    private static final int NEARBY_ROWS = 20;

    private final List<Row> rows;
    private final Delimiter delimiter;
    private final TextFile file;

    /** The commonest number of fields. */
    private final int width;

    /** The most values in a row of that width. */
    private final int filled;

    /** A record, and its number in the file from zero. */
    record Row(int number, long offset, List<String> cells, boolean isComment, boolean quotesFirst, boolean quotesAll) {
        int filled() {
            return cells.size() - Collections.frequency(cells, "");
        }

        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        /** Whether it has a number, a date or a boolean. */
        boolean hasValues() {
            for (String cell : cells) {
                if (Shape.of(cell).isValue()) {
                    return true;
                }
            }
            return false;
        }
    }

    /** What a cell looks like at a glance. */
    private enum Shape {
        EMPTY,
        WORD,
        BOOLEAN,
        NUMBER,
        /** Digits with other signs, such as a date. */
        DIGITS;

        static Shape of(String cell) {
            if (cell.isEmpty() || LiteralKind.isMissingMark(cell)) {
                return EMPTY;
            } else if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
                return BOOLEAN;
            }
            Shape shape = WORD;
            for (int i = 0; i < cell.length(); i++) {
                char next = cell.charAt(i);
                if (next >= '0' && next <= '9') {
                    shape = shape == WORD ? NUMBER : shape;
                } else if (shape != WORD && "-/: TZ".indexOf(next) >= 0) {
                    shape = DIGITS;
                } else if ((shape == WORD ? "+-." : "+.,eE").indexOf(next) < 0) {
                    return WORD;
                }
            }
            return shape;
        }

        boolean isValue() {
            return this != EMPTY && this != WORD;
        }
    }

    FirstRows(List<Row> rows, Delimiter delimiter, TextFile file) {
        this.rows = rows;
        this.delimiter = delimiter;
        this.file = file;
        Map<Integer, Integer> counts = new HashMap<>();
        int commonest = 1;
        for (Row row : rows) {
            int size = row.cells().size();
            if (size > 1 && !row.isComment()) {
                counts.put(size, counts.getOrDefault(size, 0) + 1);
                commonest = counts.get(size) >= counts.getOrDefault(commonest, 0) ? size : commonest;
            }
        }
        width = commonest;
        int most = 0;
        for (Row row : rows) {
            most = row.cells().size() == width && !row.isComment() ? Math.max(most, row.filled()) : most;
        }
        filled = most;
    }

    int width() {
        return width;
    }

    /** The place of the header or, if there is none, of the first row. It is past the last if there is no table. */
    int top(CsvOptions options) {
        boolean guesses = options.skip < 0;
        int top = 0;
        int title = -1;
        while (top < rows.size() && isAboveTable(top, options)) {
            title = rows.get(top).filled() == 0 || rows.get(top).cell(0).startsWith("#") ? -1 : top;
            top++;
        }
        if (top == rows.size() || !guesses || !options.header) {
            return top;
        }
        int header = laterHeader(top);
        if (header == top && title >= 0 && !namesValues(top) && !isClearlyTitle(title, top)) {
            throw ambiguous(title, top);
        } else if (looksLikeData(header)) {
            throw error("the first row of the table looks like values, not like a header", header)
                    .withLabel("add the option '-noheader' if it is a row, or '-skip "
                            + rows.get(header).number() + "' if it is the header")
                    .exception();
        }
        return header;
    }

    private boolean isAboveTable(int at, CsvOptions options) {
        Row row = rows.get(at);
        if (row.filled() == 0) {
            // Without a header, a blank line is a null of the only column.
            return options.header || width > 1;
        } else if (options.skip >= 0) {
            return false;
        } else if (row.cell(0).startsWith("#") && (row.isComment() || width > 1)) {
            return row.cells().size() != width
                    || (row.filled() == 1 && (row.isComment() || (options.header && filled > 1)))
                    || (at + 1 < rows.size() && rows.get(at + 1).isComment());
        }
        // Only a header that leaves out its first name, as pandas does, has one name for two columns.
        return options.header
                && filled > 1
                && row.filled() == 1
                && (width > 2 || !row.cell(0).isEmpty());
    }

    /** A line without commas cannot belong to a wide table, nor head a single column whose commas are unquoted. */
    private boolean isClearlyTitle(int title, int header) {
        return rows.get(title).cells().size() == 1
                && header + 1 < rows.size()
                && width > 2
                && delimiter.equals(Delimiter.COMMA);
    }

    /** Looks past a line that has fewer names than the table has columns, or starts like a comment. */
    private int laterHeader(int top) {
        Row first = rows.get(top);
        boolean hash = first.cell(0).startsWith("#");
        if (!hash && isFull(first)) {
            checkNoRival(top);
            return top;
        }
        int later = top + 1;
        while (later < rows.size() && !isFull(rows.get(later))) {
            later++;
        }
        if (later == rows.size() || (rows.get(later).hasValues() && !namesYears(later))) {
            return top;
        }
        boolean afterBlank = rows.get(later - 1).filled() == 0;
        boolean names = namesValues(later) || rows.get(later).hasValues();
        if (names && (afterBlank || hash || first.cells().size() < width)) {
            return later;
        } else if (names || afterBlank || first.isComment()) {
            throw ambiguous(top, later);
        }
        return top;
    }

    /** A title may be as wide as the table. The header is then likely the next line, or the one after a blank line. */
    private void checkNoRival(int top) {
        for (int at = top + 1; at + 1 < Math.min(rows.size(), top + NEARBY_ROWS); at++) {
            Row row = rows.get(at);
            boolean afterBlank = rows.get(at - 1).filled() == 0;
            // Without the blank line, one word among numbers is more often a value such as "absent".
            if ((afterBlank || at == top + 1)
                    && rows.get(at + 1).filled() > 0
                    && isFull(row)
                    && row.filled() == new HashSet<>(row.cells()).size()
                    && !row.hasValues()
                    && !row.cells().equals(rows.get(top).cells())
                    && lastWords(at) > (afterBlank ? 0 : 1)) {
                throw ambiguous(top, at);
            }
        }
    }

    /** The number of columns in which a row has a word, and those below it have values but no word. */
    private int lastWords(int at) {
        int count = 0;
        for (int i = 0; i < rows.get(at).cells().size(); i++) {
            boolean last =
                    Shape.of(rows.get(at).cell(i)) == Shape.WORD && below(at, i).isValue();
            for (Row row : rowsBelow(at)) {
                last &= Shape.of(row.cell(i)) != Shape.WORD;
            }
            count += last ? 1 : 0;
        }
        return count;
    }

    private List<Row> rowsBelow(int at) {
        return rows.subList(at + 1, Math.min(rows.size(), at + NEARBY_ROWS));
    }

    private boolean isFull(Row row) {
        return row.cells().size() >= filled
                && row.filled() > 0
                && row.filled() + (row.cell(0).isEmpty() ? 1 : 0) >= filled;
    }

    /** The shape of most of a column's cells below a row. */
    private Shape below(int at, int column) {
        int[] counts = new int[Shape.values().length];
        Shape most = Shape.EMPTY;
        for (Row row : rowsBelow(at)) {
            Shape shape = Shape.of(row.cell(column));
            if (shape != Shape.EMPTY && ++counts[shape.ordinal()] >= counts[most.ordinal()]) {
                most = shape;
            }
        }
        return most;
    }

    /** Whether a row has a word above a column of numbers, dates or booleans. */
    private boolean namesValues(int at) {
        List<String> cells = rows.get(at).cells();
        for (int i = 0; i < cells.size(); i++) {
            if (Shape.of(cells.get(i)) == Shape.WORD && below(at, i).isValue()) {
                return true;
            }
        }
        return false;
    }

    private boolean looksLikeData(int at) {
        Row row = rows.get(at);
        if (!row.hasValues()
                || namesValues(at)
                || namesYears(at)
                || (row.cell(0).isEmpty() && row.cell(1).equals("0"))) {
            return false;
        }
        for (int i = 0; i < row.cells().size(); i++) {
            Shape shape = Shape.of(row.cell(i));
            if (shape.isValue() && (below(at, i) == shape || at + 1 == rows.size())) {
                return true;
            }
        }
        return false;
    }

    /** Whether all of a row's numbers are years, as in published tables, and none below the first is. */
    private boolean namesYears(int at) {
        Row row = rows.get(at);
        int years = 0;
        for (int i = 0; i < row.cells().size(); i++) {
            if (Shape.of(row.cell(i)).isValue()) {
                if (!isYear(row.cell(i))
                        || at + 1 == rows.size()
                        || isYear(rows.get(at + 1).cell(i))) {
                    return false;
                }
                years++;
            }
        }
        return years > 1;
    }

    private static boolean isYear(String cell) {
        return cell.matches("(19|20)[0-9]{2}");
    }

    /** The header's names, without those of the empty columns at the end. */
    List<String> names(int header) {
        List<String> names = new ArrayList<>(rows.get(header).cells());
        List<Row> data = rows.subList(header + 1, rows.size());
        // R's write.table quotes each row's label, and gives that column no place in the header.
        boolean labelled = rows.get(header).quotesAll() && !data.isEmpty();
        int used = 0;
        for (Row row : data) {
            labelled &= row.filled() == 0
                    || (row.quotesFirst()
                            && row.cells().size() == names.size() + 1
                            && !row.cell(names.size()).isEmpty());
            for (int i = used; i < row.cells().size(); i++) {
                used = row.cell(i).isEmpty() ? used : i + 1;
            }
        }
        if (labelled) {
            names.add(0, "");
        }
        while (names.size() > used && names.get(names.size() - 1).isEmpty()) {
            names.remove(names.size() - 1);
        }
        return names;
    }

    private ScriptException ambiguous(int first, int second) {
        return error("either of two lines could be the header", first)
                .withNote(quote(second))
                .withLabel("add the option '-skip " + rows.get(first).number() + "' for the first, or '-skip "
                        + rows.get(second).number() + "' for the second")
                .withNote(
                        rows.get(first).cells().size() == 1
                                ? "if the file has one column, name a delimiter that it does not hold, as in '-delimiter \\t'"
                                : "a header is one line")
                .exception();
    }

    private Diagnostic error(String message, int at) {
        return Diagnostic.error(message, null).withNote(quote(at));
    }

    private String quote(int at) {
        Row row = rows.get(at);
        return file.place(row.offset()) + ": "
                + Samples.quote(String.join(Character.toString(delimiter.code()), row.cells()));
    }
}

package trotter.session.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import trotter.language.source.TerminalText;

/**
 * Cells in aligned columns, with a rule under their headings.
 *
 * @param lines the first has a cell in every column
 * @param numeric the columns that are aligned to the right, and never cut
 */
record Grid(List<List<String>> lines, int headingLines, IntPredicate numeric) {
    static final String GAP = "  ";
    static final int WIDEST_COLUMN = 200;
    private static final int NARROWEST_CUT = 10;

    /** The cells that a line takes if no column is narrowed. */
    int width() {
        return total(naturalWidths());
    }

    /** @param width the cells that a line may take, or zero for any number */
    String render(int width) {
        int[] widths = fit(naturalWidths(), width);
        List<List<String>> all = new ArrayList<>(lines);
        all.add(headingLines, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        StringBuilder text = new StringBuilder();
        all.forEach(line -> text.append(line(line, widths)).append('\n'));
        List<String> names = lines.get(0);
        if (widths.length < names.size()) {
            text.append(TerminalText.cut(
                            "not shown: " + String.join(", ", names.subList(widths.length, names.size())), width))
                    .append('\n');
        }
        return text.toString();
    }

    private int[] naturalWidths() {
        return IntStream.range(0, lines.get(0).size())
                .map(column -> lines.stream()
                        .filter(line -> column < line.size())
                        .mapToInt(line -> Math.min(WIDEST_COLUMN, TerminalText.width(line.get(column))))
                        .max()
                        .orElse(0))
                .toArray();
    }

    private String line(List<String> cells, int[] widths) {
        StringJoiner line = new StringJoiner(GAP);
        for (int column = 0; column < Math.min(cells.size(), widths.length); column++) {
            String cell = TerminalText.cut(cells.get(column), widths[column]);
            String padding = " ".repeat(widths[column] - TerminalText.width(cell));
            line.add(numeric.test(column) ? padding + cell : cell + padding);
        }
        return line.toString().stripTrailing();
    }

    /** Narrows the widest columns, and leaves out the last ones if that is not enough. A number is never cut. */
    private int[] fit(int[] natural, int width) {
        if (width == 0) {
            return natural;
        }
        int count = 1;
        while (count < natural.length && total(capped(natural, count + 1, NARROWEST_CUT)) <= width) {
            count++;
        }
        int cap = WIDEST_COLUMN;
        while (cap > NARROWEST_CUT && total(capped(natural, count, cap)) > width) {
            cap--;
        }
        return capped(natural, count, cap);
    }

    private int[] capped(int[] natural, int count, int cap) {
        return IntStream.range(0, count)
                .map(column -> numeric.test(column) ? natural[column] : Math.min(cap, natural[column]))
                .toArray();
    }

    private static int total(int[] widths) {
        return Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1);
    }
}

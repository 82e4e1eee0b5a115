package trotter.session.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.language.source.TerminalText;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.value.Bag;

/** A few rows, aligned under their names and types. */
public final class TextTable {
    private static final String GAP = "  ";
    private static final int WIDEST_COLUMN = 200;
    private static final int NARROWEST_CUT = 10;
    private final Schema schema;
    private final int mostRows;
    private final List<List<String>> rows = new ArrayList<>();
    private boolean more;

    public TextTable(Schema schema, int mostRows) {
        this.schema = schema;
        this.mostRows = mostRows;
    }

    public void add(Batch batch) {
        more |= rows.size() + batch.size() > mostRows;
        for (int row = 0; row < batch.size() && rows.size() < mostRows; row++) {
            rows.add(Arrays.stream(batch.row(row).fields()).map(TextTable::cell).toList());
        }
    }

    public int size() {
        return rows.size();
    }

    /** Whether it was given more rows than it holds. */
    public boolean hasMore() {
        return more;
    }

    private static String cell(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        String text = ValueText.of(
                value instanceof Bag bag && bag.size() > WIDEST_COLUMN
                        ? Bag.of(StreamSupport.stream(bag.spliterator(), false)
                                .limit(WIDEST_COLUMN)
                                .toList())
                        : value);
        return text.equals("null")
                ? "'null'"
                : TerminalText.visible(TerminalText.cut(text, 2 * WIDEST_COLUMN)
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r"));
    }

    /** @param width the cells that a line may take, or zero for any number */
    public String render(int width) {
        int count =
                Math.max(schema.size(), rows.stream().mapToInt(List::size).max().orElse(0));
        if (count == 0) {
            return "";
        }
        List<List<String>> lines = new ArrayList<>();
        lines.add(IntStream.range(0, count).mapToObj(this::name).toList());
        lines.add(IntStream.range(0, count)
                .mapToObj(column -> schema.typeAt(column).kind().toString())
                .toList());
        lines.addAll(rows);
        int[] widths = fit(
                IntStream.range(0, count)
                        .map(column -> lines.stream()
                                .filter(line -> column < line.size())
                                .mapToInt(line -> Math.min(WIDEST_COLUMN, TerminalText.width(line.get(column))))
                                .max()
                                .orElse(0))
                        .toArray(),
                width);
        lines.add(2, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        StringBuilder text = new StringBuilder();
        lines.forEach(line -> text.append(line(line, widths)).append('\n'));
        if (widths.length < count) {
            text.append(TerminalText.cut(
                            "not shown: " + String.join(", ", lines.get(0).subList(widths.length, count)), width))
                    .append('\n');
        }
        return text.toString();
    }

    /** The prefixes that JOIN and FLATTEN add are shown only where a script would need them. */
    private String name(int column) {
        String name = column < schema.size() ? schema.fields().get(column).name() : null;
        if (name == null) {
            return "$" + column;
        }
        String last = lastPart(name);
        boolean unique = schema.fields().stream()
                        .map(Field::name)
                        .filter(other -> other != null && lastPart(other).equals(last))
                        .count()
                == 1;
        return TerminalText.visible(unique ? last : name);
    }

    private static String lastPart(String name) {
        return name.contains("::") ? name.substring(name.lastIndexOf("::") + 2) : name;
    }

    private String line(List<String> cells, int[] widths) {
        StringJoiner line = new StringJoiner(GAP);
        for (int column = 0; column < Math.min(cells.size(), widths.length); column++) {
            String cell = TerminalText.cut(cells.get(column), widths[column]);
            String padding = " ".repeat(widths[column] - TerminalText.width(cell));
            line.add(schema.typeAt(column).kind().isNumber() ? padding + cell : cell + padding);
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
                .map(column ->
                        schema.typeAt(column).kind().isNumber() ? natural[column] : Math.min(cap, natural[column]))
                .toArray();
    }

    private static int total(int[] widths) {
        return Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1);
    }
}

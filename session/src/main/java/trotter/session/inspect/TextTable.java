package trotter.session.inspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    static String cell(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        String text = ValueText.of(
                value instanceof Bag bag && bag.size() > Grid.WIDEST_COLUMN
                        ? Bag.of(StreamSupport.stream(bag.spliterator(), false)
                                .limit(Grid.WIDEST_COLUMN)
                                .toList())
                        : value);
        return text.equals("null")
                ? "'null'"
                : TerminalText.visible(TerminalText.cut(text, 2 * Grid.WIDEST_COLUMN)
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r"));
    }

    /** @param width the cells that a line may take, or zero for any number */
    public String render(int width) {
        return columnCount() == 0 ? "" : grid().render(width);
    }

    /** The table if it fits, and otherwise a line for each field of each row. */
    public String renderWhole(int width) {
        if (width == 0 || rows.isEmpty() || grid().width() <= width) {
            return render(width);
        }
        List<List<String>> headings = grid().lines();
        int[] widths = IntStream.range(0, 2)
                .map(line -> headings.get(line).stream()
                        .mapToInt(TerminalText::width)
                        .max()
                        .orElse(0))
                .toArray();
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                String line = String.join(
                        Grid.GAP,
                        TerminalText.pad(headings.get(0).get(column), widths[0]),
                        TerminalText.pad(headings.get(1).get(column), widths[1]),
                        row.get(column));
                text.append(line.stripTrailing()).append('\n');
            }
            text.append('\n');
        }
        return text.toString();
    }

    private int columnCount() {
        return Math.max(schema.size(), rows.stream().mapToInt(List::size).max().orElse(0));
    }

    private Grid grid() {
        int count = columnCount();
        List<List<String>> lines = new ArrayList<>();
        lines.add(IntStream.range(0, count)
                .mapToObj(column -> name(schema, column))
                .toList());
        lines.add(IntStream.range(0, count)
                .mapToObj(column -> schema.typeAt(column).kind().toString())
                .toList());
        lines.addAll(rows);
        return new Grid(lines, 2, column -> schema.typeAt(column).kind().isNumber());
    }

    /** The prefixes that JOIN and FLATTEN add are shown only where a script would need them. */
    static String name(Schema schema, int column) {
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
}

package trotter.session.inspect;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.language.type.Schema;
import trotter.language.value.Tuple;
import trotter.session.outcome.Quantities;

/** What SUMMARIZE prints: a line for each field of a relation. */
public final class SummaryTable {
    private static final List<String> HEADINGS = List.of("field", "type", "nulls", "distinct", "min", "max", "mean");
    private static final MathContext MEAN_DIGITS = new MathContext(6);

    private final Schema schema;
    private @Nullable Tuple summary;

    public SummaryTable(Schema schema) {
        this.schema = schema;
    }

    /** Takes the row that {@code Analyser.summary} describes. */
    public void add(Batch rows) {
        summary = rows.row(0);
    }

    public String render(int width) {
        List<List<String>> lines = new ArrayList<>(List.of(HEADINGS));
        for (int field = 0; field < schema.size(); field++) {
            Tuple figures = summary != null && summary.get(field + 1) instanceof Tuple found
                    ? found
                    : Tuple.of(0L, 0L, null, null, null);
            List<String> line = new ArrayList<>(List.of(
                    TextTable.name(schema, field), schema.typeAt(field).kind().toString()));
            for (int i = 0; i < figures.size(); i++) {
                Object figure = figures.get(i);
                line.add(
                        figure == null ? "" : i == figures.size() - 1 ? mean((Number) figure) : TextTable.cell(figure));
            }
            lines.add(line);
        }
        long rows = summary != null && summary.get(0) instanceof Long count ? count : 0;
        IntPredicate numeric = column -> List.of("nulls", "distinct", "mean").contains(HEADINGS.get(column));
        return new Grid(lines, 1, numeric).render(width) + Quantities.of(rows, "row") + "\n";
    }

    /** Six digits, but all of those before the point. */
    private static String mean(Number mean) {
        if (mean instanceof Double number && !Double.isFinite(number)) {
            return mean.toString();
        }
        BigDecimal exact = new BigDecimal(mean.toString());
        BigDecimal rounded = exact.round(MEAN_DIGITS);
        return (rounded.scale() < 0 ? exact.setScale(0, RoundingMode.HALF_UP) : rounded)
                .stripTrailingZeros()
                .toPlainString();
    }
}

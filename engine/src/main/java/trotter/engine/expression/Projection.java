package trotter.engine.expression;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Tuples;
import trotter.engine.vector.Vector;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Spread;

/** A list of expressions, some of which may spread into any number of fields. */
final class Projection {
    private final int width;

    /** The position of each item. Null constants, which stand for pruned fields, are no items. */
    private final int[] places;

    private final Node[] items;

    /** The column that each item passes on, or -1. */
    private final int[] columns;

    /** Whether each item passes on a column that an earlier one does, which makes the row larger. */
    private final boolean[] copies;

    private final int[] spreads;

    Projection(List<Expression> expressions, Function<Expression, Node> compile) {
        width = expressions.size();
        int[] used = new int[width];
        int[] spreading = new int[width];
        int count = 0;
        int spreadCount = 0;
        for (int i = 0; i < width; i++) {
            if (expressions.get(i) instanceof Spread) {
                spreading[spreadCount++] = i;
            }
            if (!(expressions.get(i) instanceof Constant constant && constant.value() == null)) {
                used[count++] = i;
            }
        }
        places = Arrays.copyOf(used, count);
        spreads = Arrays.copyOf(spreading, spreadCount);
        items = new Node[count];
        columns = new int[count];
        copies = new boolean[count];
        BitSet passed = new BitSet();
        for (int i = 0; i < count; i++) {
            Expression item = expressions.get(places[i]);
            columns[i] = item instanceof Column column ? column.index() : -1;
            if (columns[i] >= 0) {
                copies[i] = passed.get(columns[i]);
                passed.set(columns[i]);
            }
            items[i] = compile.apply(item instanceof Spread spread ? spread.tuple() : item);
        }
    }

    Batch evaluate(Frame frame) {
        return evaluate(frame, false);
    }

    /** @param rowByRow see {@link Node#rowByRow} */
    Batch evaluate(Frame frame, boolean rowByRow) {
        Vector[] values = new Vector[width];
        Arrays.fill(values, new NullVector(frame.size()));
        for (int i = 0; i < items.length; i++) {
            values[places[i]] = columns[i] >= 0
                    ? frame.batch().encoded(columns[i])
                    : rowByRow ? items[i].rowByRow(frame) : items[i].encoded(frame);
            if (copies[i]) {
                frame.attempt().charge(values[places[i]].bytes());
            }
        }
        Batch plain = Batch.of(frame.size(), values);
        return spreads.length == 0 ? plain : spread(plain);
    }

    private Batch spread(Batch plain) {
        Batch result = Batch.of(plain.size());
        int from = 0;
        for (int place : spreads) {
            result = (from == place ? result : result.beside(plain.columns(from, place)))
                    .beside(Tuples.spread(plain.column(place)));
            from = place + 1;
        }
        return from == width ? result : result.beside(plain.columns(from, width));
    }
}

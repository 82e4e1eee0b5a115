package trotter.engine.expression;

import java.util.List;
import java.util.function.Function;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Tuples;
import trotter.engine.vector.Vector;
import trotter.language.expression.Expression;
import trotter.language.expression.Spread;

/** A list of expressions, some of which may spread into any number of fields. */
final class Projection {
    private final Node[] items;
    private final boolean[] spreads;

    Projection(List<Expression> expressions, Function<Expression, Node> compile) {
        items = new Node[expressions.size()];
        spreads = new boolean[items.length];
        for (int i = 0; i < items.length; i++) {
            Expression item = expressions.get(i);
            spreads[i] = item instanceof Spread;
            items[i] = compile.apply(item instanceof Spread spread ? spread.tuple() : item);
        }
    }

    Batch evaluate(Frame frame) {
        Vector[] values = new Vector[items.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = spreads[i] ? items[i].evaluate(frame) : items[i].encoded(frame);
        }
        Batch plain = Batch.of(frame.size(), values);
        Batch result = Batch.of(frame.size());
        int from = 0;
        for (int i = 0; i < values.length; i++) {
            if (spreads[i]) {
                result = (from == i ? result : result.beside(plain.columns(from, i))).beside(Tuples.spread(values[i]));
                from = i + 1;
            }
        }
        if (from == 0) {
            return plain;
        }
        return from == values.length ? result : result.beside(plain.columns(from, values.length));
    }
}

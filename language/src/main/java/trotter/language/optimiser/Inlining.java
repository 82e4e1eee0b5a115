package trotter.language.optimiser;

import java.util.List;
import java.util.function.UnaryOperator;
import trotter.language.expression.Column;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;

/** Restates expressions over a projection's output as expressions over its input. */
public final class Inlining {
    private Inlining() {}

    /** Whether each field has a fixed position, as {@link #of} demands. */
    public static boolean isPossible(List<Expression> fields) {
        return fields.stream().noneMatch(Spread.class::isInstance);
    }

    public static UnaryOperator<Expression> of(List<Expression> fields) {
        return Expressions.rewriter(node -> {
            if (node instanceof Column column) {
                return column.index() < fields.size() ? fields.get(column.index()) : new Constant(null, column.type());
            } else if (node instanceof Tail tail) {
                return new MakeTuple(fields.subList(Math.min(tail.from(), fields.size()), fields.size()), tail.type());
            }
            return node;
        });
    }
}

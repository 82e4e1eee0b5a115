package trotter.engine.expression;

import java.util.ArrayList;
import java.util.List;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.And;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.IsNull;
import trotter.language.expression.Negate;
import trotter.language.expression.Not;
import trotter.language.expression.Or;

/** An operand of AND, OR, CASE or a bincond, which only some rows reach. */
final class Branch {
    /** Past this many nodes, picking out the rows costs less than computing them all. */
    private static final int CHEAP_NODES = 12;

    private final Node node;
    private final List<Column> columns = new ArrayList<>();
    private final boolean cheap;
    private int nodes;

    Branch(Expression expression, Node node) {
        this.node = node;
        this.cheap = isCheap(expression);
    }
    /**
     * Whether it may be run on all rows, because it is cheap and cannot warn. A value that is not of its declared type
     * might warn.
     */
    boolean mayRunOnAll(Frame frame) {
        for (int i = 0; cheap && i < columns.size(); i++) {
            if (!frame.holdsDeclared(columns.get(i))) {
                return false;
            }
        }
        return cheap;
    }

    Vector evaluate(Frame frame) {
        return node.evaluate(frame);
    }

    private boolean isCheap(Expression expression) {
        if (++nodes > CHEAP_NODES || !isCheapStep(expression)) {
            return false;
        }
        if (expression instanceof Column column) {
            columns.add(column);
        }
        for (Expression child : expression.children()) {
            if (!isCheap(child)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isCheapStep(Expression expression) {
        if (expression instanceof Cast cast) {
            return isPrimitive(cast) && isPrimitive(cast.operand());
        }
        if (expression instanceof Arithmetic arithmetic) {
            return isPrimitive(arithmetic) && !arithmetic.mayFail();
        }
        if (expression instanceof Comparison comparison) {
            return isPrimitive(comparison.left());
        }
        return expression instanceof Column
                || expression instanceof Constant
                || expression instanceof IsNull
                || expression instanceof Not
                || expression instanceof And
                || expression instanceof Or
                || (expression instanceof Negate negate && isPrimitive(negate) && !negate.mayFail());
    }

    private static boolean isPrimitive(Expression expression) {
        return NumberVector.holds(expression.type().kind());
    }
}

package trotter.language.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.SortKey;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/**
 * Brings the rows of each partition together, sorts them, and adds a column for each call after their own. Null keys are
 * equal, and rows that tie keep their order. The input has a schema, and every key is one of its columns.
 */
public record Window(
        Plan input, List<Column> partitionKeys, List<Key> orderKeys, List<WindowCall> calls, Schema schema, Label label)
        implements UnaryPlan {
    /** One key of the order within a partition. */
    public record Key(Column column, boolean descending, boolean nullIsGreatest, Span span) implements Serializable {
        /** The same, but with null as the smallest value. */
        public SortKey plain() {
            return new SortKey(column, descending, span);
        }
    }

    @Override
    public List<Expression> expressions() {
        List<Expression> all = new ArrayList<>(partitionKeys);
        orderKeys.forEach(key -> all.add(key.column()));
        calls.forEach(call -> all.addAll(call.arguments()));
        return all;
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Window(inputs.get(0), partitionKeys, orderKeys, calls, schema, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.window(this);
    }
}

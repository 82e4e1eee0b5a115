package trotter.engine.planner;

import java.util.ArrayList;
import java.util.List;
import trotter.engine.operator.KeyLayout;
import trotter.engine.operator.ProjectRows;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.expression.Spread;
import trotter.language.expression.Tail;
import trotter.language.plan.Label;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;

/** A flow whose rows carry their keys. */
record KeyedFlow(Flow flow, KeyLayout layout) {
    /** Computes those of the keys that are not plain fields. */
    static KeyedFlow of(Flow flow, List<Expression> keys, StageGraph graph, Label label) {
        List<Expression> fields = new ArrayList<>(
                keys.stream().filter(key -> !(key instanceof Column)).toList());
        int computed = fields.size();
        List<Integer> columns = new ArrayList<>();
        int next = 0;
        for (Expression key : keys) {
            columns.add(key instanceof Column column ? computed + column.index() : next++);
        }
        KeyLayout layout = new KeyLayout(columns, computed);
        fields.addAll(Expressions.row(Schema.UNKNOWN));
        return new KeyedFlow(computed == 0 ? flow : graph.then(flow, new ProjectRows(fields), fields, label), layout);
    }

    /** The rows of a flow with this layout, without the computed keys. */
    static Flow strip(Flow flow, KeyLayout layout, StageGraph graph, Label label) {
        List<Expression> row = List.of(new Spread(new Tail(layout.computed(), new TupleType(Schema.UNKNOWN))));
        return layout.computed() == 0 ? flow : graph.then(flow, new ProjectRows(row), List.of(), label);
    }
}

package trotter.language.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Cogroup;
import trotter.language.plan.Plan;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Operation;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/** CUBE: each row is repeated for each of its subtotals, with the dimensions in front, and then grouped by them. */
final class CubeTranslation {
    private CubeTranslation() {}

    static Relation translate(Operation.Cube operation, Translator translator, RelationTarget target) {
        Relation input = translator.input(operation.input());
        if (!input.schema().known()) {
            throw Diagnostic.error(
                            "CUBE needs a schema for '" + input.shown() + "'",
                            operation.input().span())
                    .withNote("declare its fields with AS, in its LOAD or in a FOREACH")
                    .exception();
        }
        Scope scope = translator.scope(input);
        GeneratedColumns rows = new GeneratedColumns();
        Set<Integer> used = new HashSet<>();
        List<Field> dimensions = new ArrayList<>();
        for (Operation.Dimensions written : operation.dimensions()) {
            List<TypedExpression> columns = scope.expandAll(written.terms());
            columns.forEach(column -> checkDimension(column, used));
            List<Field> fields = columns.stream().map(TypedExpression::field).toList();
            TypedExpression subtotals = Calls.builtin(
                    written.rollup() ? "RollupDimensions" : "CubeDimensions", columns, written.span(), translator);
            rows.addRows(subtotals, fields);
            dimensions.addAll(fields);
        }
        for (int i = 0; i < input.schema().size(); i++) {
            if (!used.contains(i)) {
                rows.add(scope.row().column(i, operation.span()));
            }
        }
        Plan repeated = rows.plan(input.plan(), target.label(), new Windows());
        List<Expression> keys = List.copyOf(Expressions.row(repeated.schema()).subList(0, dimensions.size()));
        Schema schema = Schema.of(
                List.of(GroupTranslation.groupField(dimensions), new Field("cube", new BagType(repeated.schema()))));
        return target.of(Cogroup.of(
                List.of(new Cogroup.Input(repeated, keys, false)), schema, target.distribution(null), target.label()));
    }

    private static void checkDimension(TypedExpression dimension, Set<Integer> used) {
        if (!(dimension.expression() instanceof Column column)) {
            throw Diagnostic.error("a dimension of CUBE must be a field", dimension.span())
                    .withNote("compute it in a FOREACH first, and name it with AS")
                    .exception();
        }
        if (!used.add(column.index())) {
            throw Diagnostic.error("'" + dimension.written() + "' is a dimension twice", dimension.span())
                    .withLabel("leave one out")
                    .exception();
        }
    }
}

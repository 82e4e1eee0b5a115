package trotter.engine.operator;

import org.jspecify.annotations.Nullable;
import trotter.engine.expression.Evaluator;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.expression.Expression;
import trotter.language.source.Diagnostic;

/** Fails at the first row for which a condition is not true. */
public record AssertRows(Expression condition, @Nullable String message) implements OperatorFactory {
    private static final int SAMPLE_LENGTH = 200;

    @Override
    public Operator open(OperatorContext context, Operator next) {
        Evaluator test = context.compiler().compile(condition);
        return rows -> {
            Vector outcome = test.evaluate(rows);
            int[] passed = new int[rows.size()];
            int count = Rows.whereTrue(outcome, passed);
            if (count == rows.size()) {
                return true;
            }
            int row = 0;
            while (row < count && passed[row] == row) {
                row++;
            }

            throw Diagnostic.error(message == null ? "assertion failed" : "assertion failed: " + message, null)
                    .withLabel(outcome.isNull(row) ? "the condition is null" : "the condition is false")
                    .withNote("row: " + ValueText.start(rows.row(row), SAMPLE_LENGTH))
                    .exception();
        };
    }
}

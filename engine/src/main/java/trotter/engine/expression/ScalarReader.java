package trotter.engine.expression;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.ScalarRow;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * Reads a relation that is used as a scalar. It is fetched, and checked for having at most one row, only when first
 * needed.
 */
final class ScalarReader implements Computation {
    private final ScalarRow scalar;
    private final IntFunction<Batch> scalars;
    private @Nullable ConstantEvaluator row;

    ScalarReader(ScalarRow scalar, IntFunction<Batch> scalars) {
        this.scalar = scalar;
        this.scalars = scalars;
    }

    @Override
    public Vector apply(Frame frame) {
        if (row == null) {
            Batch rows = scalars.apply(scalar.id());
            if (rows.size() > 1) {
                throw tooMany(rows);
            }
            row = new ConstantEvaluator(rows.size() == 0 ? new NullVector(1) : new TupleVector(rows, null));
        }
        return row.apply(frame);
    }

    private ScriptException tooMany(Batch rows) {
        Diagnostic error = Diagnostic.error(
                        "'" + scalar.alias() + "' is used as a scalar, but has more than one row", scalar.span())
                .withNote("its first rows are " + Samples.of(rows.row(0)) + " and " + Samples.of(rows.row(1)));
        return (scalar.help() == null ? error : error.withNote(scalar.help())).exception();
    }
}

package trotter.language.optimiser;

import java.util.Optional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;

/** How the optimiser learns the value of an expression that reads no row. */
public interface ConstantFolding {
    /** Empty if evaluating it fails or warns. */
    Optional<Constant> evaluate(Expression expression);
}

package trotter.language.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import trotter.language.expression.Expression;
import trotter.language.type.Schema;

/** A relation. Outputs share nodes, so track them by identity: a record's {@code equals} walks the whole graph. */
public sealed interface Plan permits UnaryPlan, Load, Group, Join, Union {
    Schema schema();

    Label label();

    List<Plan> inputs();

    Plan withInputs(List<Plan> inputs);

    /** Everything that this node evaluates. */
    default List<Expression> expressions() {
        return List.of();
    }

    default Plan mapExpressions(UnaryOperator<Expression> change) {
        return this;
    }

    <R> R accept(PlanVisitor<R> visitor);
}

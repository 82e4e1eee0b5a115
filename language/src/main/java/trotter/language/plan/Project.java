package trotter.language.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import trotter.language.expression.Expression;
import trotter.language.type.Schema;

/** Computes one row from each row. A {@code Spread} among the fields makes its width vary. */
public record Project(Plan input, List<Expression> fields, Schema schema, Label label) implements UnaryPlan {

    @Override
    public List<Expression> expressions() {
        return fields;
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expression> change) {
        return new Project(input, fields.stream().map(change).toList(), schema, label);
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return new Project(inputs.get(0), fields, schema, label);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.project(this);
    }
}

package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** Computes a new row from each row of a bag. A null bag stays null, as in {@code bag.field}. */
public record BagProject(Expression bag, List<Expression> fields, Type type) implements BagOperator {

    @Override
    public List<Expression> bodies() {
        return fields;
    }

    @Override
    public Expression withBodies(List<Expression> bodies) {
        return new BagProject(bag, bodies, type);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new BagProject(children.get(0), fields, type);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.bagProject(this);
    }
}

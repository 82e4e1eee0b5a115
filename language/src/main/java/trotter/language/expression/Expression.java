package trotter.language.expression;

import java.io.Serializable;
import java.util.List;
import trotter.language.type.Type;

/** A typed computation on one row. Names are resolved and every conversion is an explicit {@link Cast}. */
public sealed interface Expression extends Serializable
        permits Leaf,
                Condition,
                BagOperator,
                Spread,
                UnaryOperation,
                Arithmetic,
                Conditional,
                Speculative,
                MakeTuple,
                TupleField,
                MapLookup,
                Call,
                BagCross {
    Type type();

    /** The operands that are evaluated on the same row as this expression. */
    List<Expression> children();

    Expression withChildren(List<Expression> children);

    /** The expressions that a nested operator evaluates on each row of its bag. They cannot see the outer row. */
    default List<Expression> bodies() {
        return List.of();
    }

    default Expression withBodies(List<Expression> bodies) {
        return this;
    }

    <R> R accept(ExpressionVisitor<R> visitor);
}

package trotter.language.expression;

import java.util.List;

/** An expression with one operand. */
public sealed interface UnaryOperation extends Expression permits Cast, Negate, InList, IsNull, Not {
    Expression operand();

    @Override
    default List<Expression> children() {
        return List.of(operand());
    }
}

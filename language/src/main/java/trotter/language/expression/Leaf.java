package trotter.language.expression;

import java.util.List;

/** An expression without operands. */
public sealed interface Leaf extends Expression permits Column, Tail, Constant, ScalarRow {
    @Override
    default List<Expression> children() {
        return List.of();
    }

    @Override
    default Expression withChildren(List<Expression> children) {
        return this;
    }
}

package trotter.language.expression;

import java.util.List;
import trotter.language.type.Type;

/** A nested operator on one bag. Unless it says otherwise, it has no other operand, and its rows keep their schema. */
public sealed interface BagOperator extends Expression
        permits BagProject, BagFilter, BagUnnest, BagSort, BagLimit, BagDistinct {
    Expression bag();

    @Override
    default Type type() {
        return bag().type();
    }

    @Override
    default List<Expression> children() {
        return List.of(bag());
    }
}

package trotter.language.expression;

import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** An expression that is true, false or null. */
public sealed interface Condition extends Expression permits Comparison, InList, Matches, IsNull, Not, And, Or {
    @Override
    default Type type() {
        return SimpleType.BOOLEAN;
    }
}

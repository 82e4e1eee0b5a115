package trotter.language.expression;

import java.util.List;

/** Three-valued and lazy: an operand is evaluated only for rows that no earlier one made false. */
public record And(List<Expression> operands) implements Condition {
    /** The AND of one or more conditions. One stands alone. */
    public static Expression of(List<Expression> conjuncts) {
        return conjuncts.size() == 1 ? conjuncts.get(0) : new And(List.copyOf(conjuncts));
    }

    /** The operands of an AND, or else the condition itself. */
    public static List<Expression> conjuncts(Expression condition) {
        return condition instanceof And and ? and.operands() : List.of(condition);
    }

    @Override
    public List<Expression> children() {
        return operands;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new And(children);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.and(this);
    }
}

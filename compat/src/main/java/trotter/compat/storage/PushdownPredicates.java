package trotter.compat.storage;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.apache.pig.Expression;
import org.apache.pig.Expression.OpType;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigValues;
import trotter.language.expression.And;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.expression.InList;
import trotter.language.expression.IsNull;
import trotter.language.expression.Matches;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.plan.Load;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/**
 * Translates as much of a LOAD's predicates as a user's loader supports into the API's expressions. The result may pass
 * more rows than the FILTER, which still runs, but never fewer.
 *
 * @param stored gives fields the names that the loader knows them by
 */
record PushdownPredicates(
        Load load,
        Schema stored,
        List<String> fields,
        Collection<OpType> operators,
        Predicate<Expression.BinaryExpression> allowed) {
    static final List<OpType> FOR_PARTITIONS = List.of(
            OpType.OP_EQ,
            OpType.OP_NE,
            OpType.OP_LT,
            OpType.OP_LE,
            OpType.OP_GT,
            OpType.OP_GE,
            OpType.OP_MATCH,
            OpType.OP_AND,
            OpType.OP_OR);

    @Nullable
    Expression implied() {
        return translate(new And(load.predicates()), false);
    }

    /** @param exact whether passing more rows is wrong, as it is under NOT */
    private @Nullable Expression translate(trotter.language.expression.Expression condition, boolean exact) {
        if (condition instanceof And all) {
            return joined(all.operands(), OpType.OP_AND, exact);
        } else if (condition instanceof Or any) {
            return joined(any.children(), OpType.OP_OR, exact);
        } else if (condition instanceof InList list) {
            return joined(
                    list.values().stream()
                            .map(value -> new Comparison(Comparison.Operator.EQUAL, list.operand(), value))
                            .toList(),
                    OpType.OP_OR,
                    exact);
        } else if (condition instanceof Comparison comparison) {
            return binary(operand(comparison.left()), operand(comparison.right()), operator(comparison));
        } else if (condition instanceof Matches match) {
            return binary(operand(match.text()), operand(match.pattern()), OpType.OP_MATCH);
        } else if (condition instanceof IsNull test) {
            return unary(operand(test.operand()), OpType.OP_NULL);
        }
        return condition instanceof Not not ? unary(translate(not.operand(), true), OpType.OP_NOT) : null;
    }

    private @Nullable Expression joined(
            List<? extends trotter.language.expression.Expression> operands, OpType operator, boolean exact) {
        Expression result = null;
        for (trotter.language.expression.Expression operand : operands) {
            Expression next = translate(operand, exact);
            next = result == null ? next : binary(result, next, operator);
            if (next == null && (exact || operator == OpType.OP_OR)) {
                return null;
            }
            result = next == null ? result : next;
        }
        return result;
    }

    /** A field that AS has retyped is left out, since the loader would compare it as another type. */
    private @Nullable Expression operand(trotter.language.expression.Expression operand) {
        if (operand instanceof Constant constant && constant.value() != null) {
            return new Expression.Const(PigValues.toPig(constant.value()));
        }
        Schema schema = stored.known() ? stored : load.schema();
        if (operand instanceof Column column && column.index() < schema.size()) {
            Field field = schema.fields().get(column.index());
            if (field.name() != null
                    && fields.contains(field.name())
                    && field.type().kind() == column.type().kind()) {
                return new Expression.Column(
                        field.name(), (byte) field.type().kind().code());
            }
        }
        return null;
    }

    private @Nullable Expression unary(@Nullable Expression operand, OpType operator) {
        return operand == null || !operators.contains(operator)
                ? null
                : new Expression.UnaryExpression(operand, operator);
    }

    private @Nullable Expression binary(@Nullable Expression left, @Nullable Expression right, OpType operator) {
        if (left == null
                || right == null
                || !operators.contains(operator)
                || (left instanceof Expression.Const && right instanceof Expression.Const)) {
            return null;
        }
        Expression.BinaryExpression operation = new Expression.BinaryExpression(left, right, operator);
        return allowed.test(operation) ? operation : null;
    }

    private static OpType operator(Comparison comparison) {
        return switch (comparison.operator()) {
            case EQUAL -> OpType.OP_EQ;
            case NOT_EQUAL -> OpType.OP_NE;
            case LESS -> OpType.OP_LT;
            case LESS_OR_EQUAL -> OpType.OP_LE;
            case GREATER -> OpType.OP_GT;
            case GREATER_OR_EQUAL -> OpType.OP_GE;
        };
    }
}

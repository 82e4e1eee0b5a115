package org.apache.pig;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A condition of a FILTER, as a loader sees it. Some loaders evaluate its printed form, so that is Apache Pig's. */
public abstract class Expression {
    /** What a node does. */
    public enum OpType {
        OP_PLUS(" + "),
        OP_MINUS(" - "),
        OP_TIMES(" * "),
        OP_DIV(" / "),
        OP_MOD(" % "),
        OP_EQ(" == "),
        OP_NE(" != "),
        OP_GT(" > "),
        OP_GE(" >= "),
        OP_LT(" < "),
        OP_LE(" <= "),
        OP_MATCH(" matches "),
        OP_IN(" in "),
        OP_BETWEEN(" between "),
        OP_NULL(" is null"),
        OP_NOT(" not"),
        OP_AND(" and "),
        OP_OR(" or "),
        TERM_COL(" Column "),
        TERM_CONST(" Constant ");

        private final String printed;

        OpType(String printed) {
            this.printed = printed;
        }

        @Override
        public String toString() {
            return printed;
        }
    }

    protected OpType opType = OpType.TERM_CONST;
    protected byte dataType;

    public OpType getOpType() {
        return opType;
    }

    public byte getDataType() {
        return dataType;
    }

    private static String quoted(@Nullable Object value) {
        return value instanceof String ? "'" + value + "'" : String.valueOf(value);
    }

    /** NOT or IS NULL. */
    public static class UnaryExpression extends Expression {
        private final Expression operand;

        public UnaryExpression(Expression operand, OpType operator) {
            this.operand = operand;
            opType = operator;
        }

        public Expression getExpression() {
            return operand;
        }

        @Override
        public String toString() {
            return "(" + operand + opType + ")";
        }
    }

    /** An operator between two operands. */
    public static class BinaryExpression extends Expression {
        private final Expression left;
        private final Expression right;

        public BinaryExpression(Expression left, Expression right, OpType operator) {
            this.left = left;
            this.right = right;
            opType = operator;
        }

        public Expression getLhs() {
            return left;
        }

        public Expression getRhs() {
            return right;
        }

        @Override
        public String toString() {
            return "(" + left + opType + right + ")";
        }
    }

    /** A field, by the name that the loader gave it. */
    public static class Column extends Expression {
        private String name;

        public Column(String name, byte type) {
            this.name = name;
            opType = OpType.TERM_COL;
            dataType = type;
        }

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A constant. */
    public static class Const extends Expression {
        private final @Nullable Object value;

        public Const(@Nullable Object value) {
            this.value = value;
        }

        public @Nullable Object getValue() {
            return value;
        }

        @Override
        public String toString() {
            return quoted(value);
        }
    }

    /** The bounds of a range. */
    public static class BetweenExpression extends Expression {
        private final Object lower;
        private final Object upper;

        public BetweenExpression(Object lower, Object upper) {
            this.lower = lower;
            this.upper = upper;
            opType = OpType.OP_BETWEEN;
        }

        public Object getLower() {
            return lower;
        }

        public Object getUpper() {
            return upper;
        }

        @Override
        public String toString() {
            return " between " + lower + " and " + upper;
        }
    }

    /** A list of constants. */
    public static class InExpression extends Expression {
        private final List<Object> values;

        public InExpression(List<Object> values) {
            this.values = values;
            opType = OpType.OP_IN;
        }

        public List<Object> getValues() {
            return values;
        }

        @Override
        public String toString() {
            return values.stream().map(Expression::quoted).collect(Collectors.joining(", ", " in (", ")"));
        }
    }
}

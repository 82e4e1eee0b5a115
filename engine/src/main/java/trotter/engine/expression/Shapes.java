package trotter.engine.expression;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Binding;
import trotter.language.expression.And;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Call;
import trotter.language.expression.Cast;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Conditional;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.InList;
import trotter.language.expression.IsNull;
import trotter.language.expression.MapLookup;
import trotter.language.expression.Matches;
import trotter.language.expression.Negate;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.expression.ScalarRow;
import trotter.language.expression.Speculative;
import trotter.language.expression.TupleField;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Type;
import trotter.language.value.Values;

/** Finds what the parts of some expressions read and may do, and which of them are equal apart from their spans. */
final class Shapes {
    /** In place of a column: the value is the same in every row. */
    static final int NO_COLUMN = -1;

    /** In place of a column: the value depends on several, or on more than the row. */
    static final int ANYTHING = -2;

    /** How many conditions one may pass to join others on its column. It keeps a long list from taking quadratic time. */
    private static final int FARTHEST_MOVE = 16;

    private final Map<Expression, Shape> byExpression = new IdentityHashMap<>();
    private final Map<String, Shape> byKey = new HashMap<>();

    /** What equal expressions have in common. */
    static final class Shape {
        private final int number;
        private final int column;
        private final boolean harmless;
        private int uses;

        private Shape(int number, int column, boolean harmless) {
            this.number = number;
            this.column = column;
            this.harmless = harmless;
        }

        /** The one column of simple values that decides the value, if there is one. */
        int column() {
            return column;
        }

        /** Whether it runs no user's code, and can neither fail nor warn. */
        boolean isHarmless() {
            return harmless;
        }

        /** Notes that an expression of this shape is computed. */
        void use() {
            uses++;
        }

        boolean isRepeated() {
            return uses > 1;
        }
    }

    Shape of(Expression expression) {
        Shape shape = byExpression.get(expression);
        if (shape == null) {
            shape = isPureStep(expression)
                    ? pure(expression)
                    : new Shape(byExpression.size(), ANYTHING, expression instanceof Speculative);
            byExpression.put(expression, shape);
        }
        return shape;
    }

    /**
     * The operands of an AND or OR, in groups that each read one column, so that a dictionary can answer a whole group.
     * Only a harmless operand moves, and only past others that are.
     */
    List<List<Expression>> byColumn(List<Expression> operands) {
        List<List<Expression>> groups = new ArrayList<>();
        int lastHarmful = 0;
        for (Expression operand : operands) {
            Shape shape = of(operand);
            int place = groups.size();
            int first = Math.max(shape.harmless ? lastHarmful : place - 1, Math.max(0, place - FARTHEST_MOVE));
            for (int i = first; i < groups.size() && shape.column >= 0; i++) {
                place = of(groups.get(i).get(0)).column == shape.column ? i : place;
            }
            if (place == groups.size()) {
                groups.add(new ArrayList<>());
            }
            groups.get(place).add(operand);
            lastHarmful = shape.harmless ? lastHarmful : place;
        }
        return groups;
    }

    private Shape pure(Expression expression) {
        int column = NO_COLUMN;
        if (expression instanceof Column read) {
            column = read.type().kind().isComplex() ? ANYTHING : read.index();
        }
        boolean harmless = isHarmlessStep(expression);
        StringBuilder operands = new StringBuilder();
        for (Expression child : expression.children()) {
            Shape shape = of(child);
            if (shape.column != NO_COLUMN) {
                column = column == NO_COLUMN || column == shape.column ? shape.column : ANYTHING;
            }
            harmless &= shape.harmless;
            operands.append(shape.number).append(' ');
        }
        Shape shape = new Shape(byExpression.size(), column, harmless);
        String detail = detail(expression);
        if (detail == null) {
            return shape;
        }
        String key = expression.getClass().getName() + " " + expression.type().kind() + " " + operands + ":" + detail;
        return Objects.requireNonNullElse(byKey.putIfAbsent(key, shape), shape);
    }

    /** What tells a step from others of its class and kind that have the same operands. Null if it is to equal none. */
    private static @Nullable String detail(Expression step) {
        if (step instanceof Column column) {
            return Integer.toString(column.index());
        } else if (step instanceof Constant constant) {
            Object value = constant.value();
            return value instanceof String || value instanceof Number ? Values.kindOf(value) + " " + value : null;
        } else if (step instanceof Cast cast) {
            return cast.mode().name();
        } else if (step instanceof Arithmetic arithmetic) {
            return arithmetic.operator().name();
        } else if (step instanceof Comparison comparison) {
            return comparison.operator().name();
        } else if (step instanceof TupleField field) {
            return Integer.toString(field.index());
        } else if (step instanceof MapLookup lookup) {
            return lookup.key();
        } else if (step instanceof Call call) {
            Binding function = call.function();
            return function.spec().arguments().isEmpty() ? function.spec().name() + " " + function.overload() : null;
        }
        return step instanceof InList || step instanceof ScalarRow ? null : "";
    }

    /** Whether its value and its warnings depend on nothing but its operands in the same row. */
    private static boolean isPureStep(Expression step) {
        if (step instanceof Call call) {
            return call.function().has(Binding.Trait.PURE);
        } else if (step instanceof Cast cast) {
            // A user's caster may read the bytes, also those inside a complex value.
            Type from = cast.operand().type();
            return !from.kind().isComplex()
                    && !cast.type().kind().isComplex()
                    && !(from instanceof ByteArrayType bytes && bytes.caster() instanceof Caster.Foreign);
        } else if (step instanceof Comparison comparison) {
            return comparison.textOrder() == null;
        }
        return isHarmlessStep(step)
                || step instanceof ScalarRow
                || step instanceof Arithmetic
                || step instanceof Negate
                || step instanceof Matches
                || step instanceof TupleField
                || step instanceof MapLookup;
    }

    /** Arithmetic and casts are left out, since they may warn of a value that is not of its declared type. */
    private static boolean isHarmlessStep(Expression step) {
        if (step instanceof Matches matches) {
            return MatchesEvaluator.wildcards(matches) != null;
        }
        return step instanceof Column
                || step instanceof Constant
                || step instanceof Comparison
                || step instanceof InList
                || step instanceof IsNull
                || step instanceof Not
                || step instanceof And
                || step instanceof Or
                || step instanceof Conditional;
    }
}

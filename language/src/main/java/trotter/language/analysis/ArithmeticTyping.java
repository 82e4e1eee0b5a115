package trotter.language.analysis;

import java.util.List;
import java.util.Objects;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Negate;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** The types of arithmetic. */
final class ArithmeticTyping {
    private ArithmeticTyping() {}

    static TypedExpression negate(TypedExpression operand, Span span) {
        if (!isNumeric(operand)) {
            throw notANumber("-", operand).exception();
        }
        return TypedExpression.of(new Negate(Coercions.convert(operand, numberType(operand.type())), span), span)
                .derivedFrom(List.of(operand));
    }

    static TypedExpression calculate(
            Arithmetic.Operator operator, TypedExpression left, TypedExpression right, Span span) {
        for (TypedExpression operand : List.of(left, right)) {
            if (!isNumeric(operand)) {
                throw notANumber(operator.symbol(), operand).exception();
            }
        }
        Type type = numberType(Objects.requireNonNull(Types.common(left.type(), right.type())));
        if (operator == Arithmetic.Operator.MODULO && !type.kind().isWhole()) {
            TypedExpression fraction = right.kind() == type.kind() ? right : left;
            throw fraction.error("'%' needs whole numbers, not " + left.kind() + " and " + right.kind())
                    .withNote("cast it, as in (long)" + fraction.written())
                    .exception();
        }
        boolean derived = type.kind() == Kind.LONG && isDerived(left.type(), right.type());
        type = derived && operator == Arithmetic.Operator.DIVIDE ? SimpleType.DOUBLE : type;
        Arithmetic result =
                new Arithmetic(operator, Coercions.convert(left, type), Coercions.convert(right, type), span);
        Type shown = type.kind() != Kind.LONG ? result.type() : derived ? SimpleType.DERIVED_LONG : SimpleType.LONG;
        return new TypedExpression(result, new Field(null, shown), span).derivedFrom(List.of(left, right));
    }

    /** Whether the result would be a double if the fields whose types were inferred had been left untyped. */
    private static boolean isDerived(Type left, Type right) {
        return left == SimpleType.DERIVED_LONG
                || right == SimpleType.DERIVED_LONG
                || (left == SimpleType.INFERRED_LONG && right == SimpleType.INFERRED_LONG);
    }

    /** The type of a built-in function's result, where it is the sum, extreme or absolute value of numbers whose type was inferred. */
    static Type ofCall(String function, List<Type> arguments, Type result) {
        if (result != SimpleType.LONG || !List.of("SUM", "MIN", "MAX", "ABS").contains(function)) {
            return result;
        }
        Type value =
                arguments.get(0).kind() == Kind.BAG ? arguments.get(0).inner().typeAt(0) : arguments.get(0);
        return isDerived(value, value) ? SimpleType.DERIVED_LONG : result;
    }

    private static boolean isNumeric(TypedExpression operand) {
        return operand.kind().isNumber() || operand.kind() == Kind.BYTEARRAY;
    }

    private static Type numberType(Type type) {
        return type.kind() == Kind.BYTEARRAY ? SimpleType.DOUBLE : type;
    }

    private static Diagnostic notANumber(String symbol, TypedExpression operand) {
        return operand.error(
                        "'" + symbol + "' needs a number, not " + operand.kind().withArticle())
                .withNote(
                        switch (operand.kind()) {
                            case CHARARRAY ->
                                (symbol.equals("+") ? "join text with CONCAT(a, b), or " : "")
                                        + "read it as a number with (double)" + operand.written();
                            case DATETIME -> "use AddDuration, SubtractDuration, or a function such as DaysBetween";
                            default -> Coercions.advice(operand, SimpleType.INT);
                        });
    }
}

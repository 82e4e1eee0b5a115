package trotter.language.analysis;

import java.util.List;
import java.util.Objects;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Negate;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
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
        return TypedExpression.of(
                        new Arithmetic(operator, Coercions.convert(left, type), Coercions.convert(right, type), span),
                        span)
                .derivedFrom(List.of(left, right));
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

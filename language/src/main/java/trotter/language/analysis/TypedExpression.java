package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.MakeTuple;
import trotter.language.expression.Spread;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * An analysed expression.
 *
 * @param field its name and type as the script sees them; AS can rename inner fields without changing the expression
 */
record TypedExpression(Expression expression, Field field, Span span) {
    private static final int LONGEST_QUOTE = 40;

    static TypedExpression of(Expression expression, Span span) {
        return new TypedExpression(expression, new Field(null, expression.type()), span);
    }

    static TypedExpression tuple(List<TypedExpression> fields, Span span) {
        return of(new MakeTuple(expressions(fields), new TupleType(schema(fields))), span);
    }

    static List<Expression> expressions(List<TypedExpression> values) {
        return values.stream().map(TypedExpression::expression).toList();
    }

    /** The schema of a list of values, which a spread makes unknown. */
    static Schema schema(List<TypedExpression> values) {
        List<Field> fields = new ArrayList<>();
        for (TypedExpression value : values) {
            if (value.isSpread()) {
                return value.type().inner();
            }
            fields.add(value.field);
        }
        return Schema.of(fields);
    }

    @Nullable
    String name() {
        return field.name();
    }

    Type type() {
        return field.type();
    }

    Kind kind() {
        return field.type().kind();
    }

    TypedExpression named(@Nullable String name) {
        return new TypedExpression(expression, new Field(name, type()), span);
    }

    boolean isUnresolved() {
        return type() instanceof ByteArrayType bytes && bytes.caster() == Caster.UNRESOLVED;
    }

    /** This value with the unresolved type. */
    TypedExpression unresolved() {
        return new TypedExpression(expression, new Field(name(), ByteArrayType.UNRESOLVED), span);
    }

    /** This value, whose type was worked out from that of some operands, and so is unresolved if any of theirs is. */
    TypedExpression derivedFrom(List<TypedExpression> operands) {
        return operands.stream().anyMatch(TypedExpression::isUnresolved) ? unresolved() : this;
    }

    /** Whether it is the literal {@code null}, which fits any type. */
    boolean isNull() {
        return kind() == Kind.BYTEARRAY && expression instanceof Constant constant && constant.value() == null;
    }

    /** Whether it stands for any number of fields: {@code *} or an open range, without a schema. */
    boolean isSpread() {
        return expression instanceof Spread;
    }

    /** A spread as one tuple, or any other value as it is. */
    TypedExpression whole() {
        return expression instanceof Spread spread ? new TypedExpression(spread.tuple(), field, span) : this;
    }

    /** The user's own text, where it is short enough to quote. */
    String written() {
        if (span.end() - span.start() > LONGEST_QUOTE || span.text().contains("\n")) {
            return "...";
        }
        return span.text();
    }

    /** An error about this value's type. */
    Diagnostic error(String message) {
        return Diagnostic.error(message, span).withLabel("this is " + kind().withArticle());
    }
}

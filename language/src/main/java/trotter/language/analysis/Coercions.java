package trotter.language.analysis;

import org.jspecify.annotations.Nullable;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Cast;
import trotter.language.expression.Constant;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;
import trotter.language.value.Tuple;

/** Which casts are allowed, and which are needed. */
final class Coercions {
    private Coercions() {}

    /** A cast in the script. It keeps the name. */
    static TypedExpression cast(TypedExpression operand, Type type, Span span) {
        check(operand.type(), type, operand.written(), span);
        Field field = new Field(operand.name(), Casters.apply(type, Casters.of(operand.type())));
        return new TypedExpression(
                convert(
                        new TypedExpression(operand.expression(), operand.field(), span),
                        field.type(),
                        Cast.Mode.EXPLICIT),
                field,
                span);
    }

    /** Whether an untyped value is read as a whole number anywhere in the arithmetic. */
    private static boolean cutsFractions(Expression expression) {
        return expression instanceof Arithmetic
                && Expressions.any(expression, node -> node instanceof Cast cast && cast.readsUntypedAsWhole());
    }

    /** Casts only a value of another kind, and so leaves inner fields alone. */
    static Expression toKindOf(TypedExpression value, Type type) {
        return value.kind() == type.kind() ? value.expression() : convert(value, type);
    }

    /** A cast that the script did not write. */
    static Expression convert(TypedExpression value, Type type) {
        return convert(value, type, Cast.Mode.IMPLICIT);
    }

    /** Casts unless that would change nothing. The cast in {@code (int) (age / 10)} stays, as it asks for a whole number. */
    static Expression convert(TypedExpression value, Type type, Cast.Mode mode) {
        if (!changes(value.type(), type) && !(mode == Cast.Mode.EXPLICIT && cutsFractions(value.expression()))) {
            return value.expression();
        }
        if (value.expression() instanceof Constant constant) {
            if (constant.value() == null) {
                return new Constant(null, type);
            }
            if (constant.value() instanceof Integer number && type.kind() == Kind.LONG) {
                return new Constant(number.longValue(), type);
            }
        }
        return new Cast(value.expression(), type, mode, value.span());
    }

    /** @param value how advice refers to what is cast */
    static void check(Type from, Type to, String value, Span span) {
        if (isAllowed(from, to) && (to.kind() != Kind.BYTEARRAY || from.kind() == Kind.BYTEARRAY)) {
            return;
        }
        boolean alike = from.kind() == to.kind();
        Diagnostic error = Diagnostic.error(
                "cannot cast " + (alike ? from + " to " + to : from.kind() + " to " + to.kind()), span);
        String instead = instead(from.kind(), to.kind(), value);
        throw (instead == null ? error : error.withNote(instead)).exception();
    }

    /** How to make a value fit where another type is wanted. */
    static String advice(TypedExpression value, Type wanted) {
        if (value.expression() instanceof Constant constant) {
            if (constant.value() instanceof String && (wanted.kind().isNumber() || wanted.kind() == Kind.BOOLEAN)) {
                return "write " + wanted.kind().withArticle()
                        + " without quotes, or cast the other side with (chararray)";
            }
            if (constant.value() instanceof Tuple tuple && tuple.size() == 1) {
                return "one literal in parentheses is a tuple: leave them out";
            }
        }
        if (isAllowed(value.type(), wanted)) {
            return "cast it, as in (" + wanted.kind() + ")" + value.written();
        }
        String instead = instead(value.kind(), wanted.kind(), value.written());
        return instead == null
                ? "no cast turns " + value.kind().withArticle() + " into "
                        + wanted.kind().withArticle()
                : instead;
    }

    private static @Nullable String instead(Kind from, Kind to, String value) {
        if (from == to) {
            return "the type may not have more fields than the value, and each field must allow its cast";
        }
        if (to == Kind.BYTEARRAY) {
            return "leave the cast out: a typed value fits wherever a bytearray does";
        }
        if (from == Kind.BAG) {
            return to == Kind.CHARARRAY
                    ? "a bag holds many rows: FLATTEN it, or join its values with BagToString(" + value + ")"
                    : "a bag holds many rows: FLATTEN it, aggregate it as with MAX(" + value
                            + "), or read its rows in a nested FOREACH";
        }
        if (to == Kind.DATETIME && !from.isComplex()) {
            return "use ToDate(" + value + ")";
        }
        if (from == Kind.CHARARRAY) {
            return "only a bytearray can be read as " + to.withArticle()
                    + ": declare the type where it is loaded, or split the text with STRSPLIT";
        }
        return switch (from) {
            case DATETIME ->
                to == Kind.CHARARRAY
                        ? "use ToString(" + value + ")"
                        : "use ToMilliSeconds(" + value + ") or ToUnixTime(" + value + ")";
            case TUPLE ->
                to == Kind.BAG ? "use TOBAG(" + value + ")" : "take one of its fields, as in " + value + ".$0";
            case MAP -> "take one of its values, as in " + value + "#'key'";
            default -> null;
        };
    }

    private static boolean isAllowed(Type from, Type to) {
        if (from.kind() == Kind.BYTEARRAY || to.kind() == Kind.BYTEARRAY) {
            return true;
        }
        if (from.kind() != to.kind()) {
            return isPlain(from.kind()) && isPlain(to.kind());
        }
        Schema given = from.inner();
        Schema wanted = to.inner();
        boolean allowed = given.size() == 0 || wanted.size() <= given.size();
        for (int i = 0; allowed && i < wanted.size(); i++) {
            allowed = isAllowed(given.typeAt(i), wanted.typeAt(i));
        }
        return allowed;
    }

    private static boolean isPlain(Kind kind) {
        return kind.isNumber() || kind == Kind.BOOLEAN || kind == Kind.CHARARRAY;
    }

    /** Whether a cast would do anything to a value of the declared type. */
    static boolean changes(Type from, Type to) {
        if (to.kind() == Kind.BYTEARRAY || from == to) {
            return false;
        }
        Schema given = from.inner();
        Schema wanted = to.inner();
        boolean changes = from.kind() != to.kind() || (wanted.size() > 0 && wanted.size() < given.size());
        for (int i = 0; !changes && i < wanted.size(); i++) {
            changes = changes(given.typeAt(i), wanted.typeAt(i));
        }
        return changes;
    }
}

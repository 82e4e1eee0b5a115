package trotter.language.expression;

import java.util.List;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Converts by the value's real type. Bytes are read by the caster in the operand's type. */
public record Cast(Expression operand, Type type, Mode mode, Span span) implements UnaryOperation {
    /** Who asked for the cast, which decides whether it may cut a fraction. */
    public enum Mode {
        /** The script wrote the cast, so it may cut a fraction. */
        EXPLICIT,
        /** Analysis added it to make types meet. A cut that changes a result is an event of the {@code numbers} check. */
        IMPLICIT,
        /** The AS clause of a LOAD or STREAM declared the type. A cut is an event of the {@code values} check. */
        DECLARED
    }

    /** Whether it reads an untyped value as a whole number, and so cuts any fraction, although the script wrote no cast. */
    public boolean readsUntypedAsWhole() {
        return mode == Mode.IMPLICIT
                && operand.type().kind() == Kind.BYTEARRAY
                && type.kind().isWhole();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Cast(children.get(0), type, mode, span);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.cast(this);
    }
}

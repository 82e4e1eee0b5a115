package trotter.language.expression;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** One key of an ordering. Null is the smallest value. */
public record SortKey(Expression value, boolean descending, Span span) implements Serializable {
    /** Whether its values, or the fields of its tuples, may be numbers that are ordered as text. */
    public boolean isUntyped() {
        return isUntyped(value.type());
    }

    private static boolean isUntyped(Type type) {
        return type instanceof TupleType tuple
                ? !tuple.schema().known() || tuple.schema().fields().stream().anyMatch(field -> isUntyped(field.type()))
                : type.kind() == Kind.BYTEARRAY;
    }

    public static List<Expression> values(List<SortKey> keys) {
        return keys.stream().map(SortKey::value).toList();
    }

    static List<SortKey> withValues(List<SortKey> keys, List<Expression> values) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> new SortKey(values.get(i), keys.get(i).descending, keys.get(i).span))
                .toList();
    }

    public static List<SortKey> map(List<SortKey> keys, UnaryOperator<Expression> change) {
        return keys.stream().map(key -> key.map(change)).toList();
    }

    public SortKey map(UnaryOperator<Expression> change) {
        return new SortKey(change.apply(value), descending, span);
    }
}

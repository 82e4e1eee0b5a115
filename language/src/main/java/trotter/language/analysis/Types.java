package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** How types combine. */
final class Types {

    private Types() {}

    /** The type that two values are cast to when they meet, with the first one's inner schema; null if there is none. */
    static @Nullable Type common(Type first, Type second) {
        if (first.kind() == second.kind()) {
            return Casters.apply(first, Casters.of(second));
        }
        if (first.kind() == Kind.BYTEARRAY || second.kind() == Kind.BYTEARRAY) {
            Type typed = first.kind() == Kind.BYTEARRAY ? second : first;
            Type untyped = ordered(first.kind() == Kind.BYTEARRAY ? first : second);
            return typed.kind().isNumber() && untyped.kind().isNumber() ? common(typed, untyped) : typed;
        }
        if ((first.kind() == Kind.CHARARRAY && SimpleType.standsForText(second))
                || (second.kind() == Kind.CHARARRAY && SimpleType.standsForText(first))) {
            return SimpleType.CHARARRAY;
        }
        return first.kind().isNumber() && second.kind().isNumber()
                ? Type.of(Kind.wider(first.kind(), second.kind()))
                : null;
    }

    /** The type that a value is ordered as: a number if it is known to be the text of one, and otherwise its own. */
    static Type ordered(Type type) {
        return type instanceof ByteArrayType bytes && bytes.number() != null ? bytes.number() : type;
    }

    /** The type that two values are compared as; null if there is none. */
    static @Nullable Type compared(Type first, Type second) {
        return ordered(first).kind().isNumber() && ordered(second).kind().isNumber()
                ? common(ordered(first), ordered(second))
                : common(first, second);
    }

    /** The type of a column of UNION, which keeps an inner schema only if both sides have it. */
    static @Nullable Type union(Type first, Type second) {
        if (first.kind() == Kind.BYTEARRAY
                && second.kind() == Kind.BYTEARRAY
                && ordered(first).kind() != ordered(second).kind()) {
            return new ByteArrayType(Casters.of(List.of(first, second)));
        }
        if (first.kind() != second.kind() || !first.kind().isComplex()) {
            return common(first, second);
        }
        Type merged = mergeAlike(first, second);
        if (merged == null) {
            boolean bare =
                    (first instanceof BagType one && one.bare()) || (second instanceof BagType other && other.bare());
            merged = bare ? new BagType(Schema.UNKNOWN, null, true) : Type.of(first.kind());
        }
        return Casters.apply(merged, Casters.of(List.of(first, second)));
    }

    /** The first type, with the second's names where it has none; null unless they differ only in names. */
    private static @Nullable Type mergeAlike(Type first, Type second) {
        Schema one = first.inner();
        Schema other = second.inner();
        if (first.kind() != second.kind() || one.size() != other.size()) {
            return null;
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < one.size(); i++) {
            Type type = mergeAlike(one.typeAt(i), other.typeAt(i));
            if (type == null) {
                return null;
            }
            String name = one.fields().get(i).name();
            fields.add(new Field(name == null ? other.fields().get(i).name() : name, type));
        }
        if (fields.isEmpty() || first.kind() == Kind.MAP) {
            return first;
        }
        return first instanceof BagType bag
                ? new BagType(Schema.of(fields), bag.tupleName(), false)
                : new TupleType(Schema.of(fields));
    }
}

package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Carries a loader's caster from the bytes that it gave to whatever is made of them. */
final class Casters {
    private Casters() {}

    /** The unresolved caster if these types hold it anywhere, and otherwise the first that does not simply read text. */
    static Caster of(List<Type> types) {
        Caster caster = Caster.TEXT;
        for (Type type : types) {
            caster = prefer(caster, of(type));
        }
        return caster;
    }

    static Caster of(Type type) {
        Schema inner = type.inner();
        Caster caster = inner.caster();
        for (int i = 0; i < inner.size(); i++) {
            caster = prefer(caster, of(inner.typeAt(i)));
        }
        return caster;
    }

    private static Caster prefer(Caster earlier, Caster later) {
        return earlier instanceof Caster.Text || later == Caster.UNRESOLVED ? later : earlier;
    }

    /** The type with this caster for all its bytes, except the unresolved ones. The text caster is the default, and changes nothing. */
    static Type apply(Type type, Caster caster) {
        if (caster instanceof Caster.Text) {
            return type;
        }
        if (type instanceof TupleType tuple) {
            return new TupleType(apply(tuple.schema(), caster));
        }
        if (type instanceof BagType bag) {
            return new BagType(apply(bag.schema(), caster), bag.tupleName(), bag.bare());
        }
        if (type instanceof MapType map) {
            return new MapType(apply(map.value(), caster), map.declared(), map.valueName());
        }
        return type instanceof ByteArrayType bytes && bytes.caster() != Caster.UNRESOLVED
                ? new ByteArrayType(caster)
                : type;
    }

    private static Schema apply(Schema schema, Caster caster) {
        List<Field> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            fields.add(new Field(field.name(), apply(field.type(), caster)));
        }
        return fields.isEmpty() ? Schema.unknown(caster) : Schema.of(fields);
    }
}

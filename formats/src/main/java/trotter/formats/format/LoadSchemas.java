package trotter.formats.format;

import java.util.ArrayList;
import java.util.List;
import trotter.language.plan.Load;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** The rules by which a loader's schema and an AS clause make the schema of a LOAD. */
public final class LoadSchemas {
    private LoadSchemas() {}

    /**
     * An AS clause renames and retypes what is stored, and must have as many fields.
     *
     * @param origin says in a message where the stored schema is from
     */
    public static Schema merge(Schema stored, Schema declared, String origin) {
        if (!stored.known() || !declared.known()) {
            return declared.known() ? declared : stored;
        } else if (stored.size() != declared.size()) {
            throw Diagnostic.error(
                            "AS names " + count(declared.size(), "field") + ", but " + origin + " has " + stored.size(),
                            null)
                    .withLabel("name them all, or leave out AS")
                    .withNote("stored: " + stored)
                    .exception();
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < stored.size(); i++) {
            Field named = declared.fields().get(i);
            fields.add(new Field(
                    named.name() == null ? stored.fields().get(i).name() : named.name(),
                    merge(stored.typeAt(i), named.type(), origin)));
        }
        return Schema.of(fields);
    }

    private static Type merge(Type stored, Type declared, String origin) {
        if (stored instanceof TupleType from && declared instanceof TupleType to) {
            return new TupleType(merge(from.schema(), to.schema(), origin));
        } else if (stored instanceof BagType from && declared instanceof BagType to) {
            return to.schema().known()
                    ? new BagType(merge(from.schema(), to.schema(), origin), to.tupleName(), false)
                    : from;
        } else if (stored instanceof MapType && declared instanceof MapType to && !to.declared()) {
            return stored;
        }
        return declared instanceof ByteArrayType ? stored : FileType.copy(stored, declared);
    }

    /** The error for an input whose schema is no longer the one that a LOAD was analysed with. */
    public static ScriptException changed(Load load, Schema now) {
        return Diagnostic.error("the fields of '" + load.location().written() + "' have changed since this LOAD", null)
                .withLabel("LOAD it again once it has been written")
                .withNote("they were " + load.schema() + ", and are now " + now)
                .exception();
    }

    /** The same schema, with each bytearray in it read by this caster. */
    public static Schema withCaster(Schema schema, Caster caster) {
        List<Field> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            fields.add(new Field(field.name(), withCaster(field.type(), caster)));
        }
        return new Schema(schema.known(), List.copyOf(fields), caster);
    }

    private static Type withCaster(Type type, Caster caster) {
        if (type instanceof TupleType tuple) {
            return new TupleType(withCaster(tuple.schema(), caster));
        } else if (type instanceof BagType bag) {
            return new BagType(withCaster(bag.schema(), caster), bag.tupleName(), bag.bare());
        } else if (type instanceof MapType map) {
            return new MapType(withCaster(map.value(), caster), map.declared(), map.valueName());
        }
        return type instanceof ByteArrayType ? new ByteArrayType(caster) : type;
    }

    /** A field's name, or its position such as {@code $7} if it has none. */
    public static String nameAt(Schema schema, int index) {
        String name = index < schema.size() ? schema.fields().get(index).name() : null;
        return name == null ? "$" + index : name;
    }

    /** Such as {@code 1 field} or {@code 2 fields}. */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}

package trotter.formats.typed;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.DataFile;
import trotter.formats.schema.ColumnNames;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Translates, at every depth, between the names that files give their fields and those that a script writes. */
public final class FieldRenaming {
    private FieldRenaming() {}

    /** A stored schema as a script sees it. */
    static Schema usable(Schema stored) {
        if (!stored.known()) {
            return stored;
        }
        List<@Nullable String> names = ColumnNames.usable(stored.fields().stream()
                .map(field -> Objects.requireNonNullElse(field.name(), ""))
                .toList());
        List<Field> fields = new ArrayList<>();
        for (Field field : stored.fields()) {
            String name = names.get(fields.size());
            // A name with no usable form is kept for a STORE to write, unless it is empty or repeated.
            if (name == null && field.name() != null && !field.name().isEmpty() && !names.contains(field.name())) {
                name = field.name();
                names.set(fields.size(), name);
            }
            fields.add(new Field(name, usable(field.type())));
        }
        return Schema.of(fields);
    }

    private static Type usable(Type type) {
        if (type instanceof TupleType tuple) {
            return new TupleType(usable(tuple.schema()));
        }
        if (type instanceof BagType bag) {
            return new BagType(usable(bag.schema()), bag.tupleName(), bag.bare());
        }
        if (type instanceof MapType map) {
            return new MapType(usable(map.value()), map.declared(), map.valueName());
        }
        return type.equals(TypedReader.ONLY_NULLS) ? ByteArrayType.TEXT : type;
    }

    /**
     * The fields that a loader's argument names, under their stored names, and with their stored types where it gives
     * none. It fails for a name that is not stored.
     *
     * @param first the first file of the input
     */
    static Schema pick(Schema requested, Schema stored, DataFile first) {
        if (requested.size() == 0 || !stored.known() || SchemaUnion.isListOfNulls(stored)) {
            return requested;
        }
        Schema offered = usable(stored);
        List<String> storedNames = SchemaUnion.distinctNames(stored);
        int[] places = SchemaUnion.places(requested, offered);
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < places.length; i++) {
            if (places[i] < 0) {
                throw absent(String.valueOf(requested.fields().get(i).name()), offered, first);
            }
            Field field = stored.fields().get(places[i]);
            fields.add(new Field(
                    field.name() == null ? null : storedNames.get(places[i]),
                    pick(requested.typeAt(i), field.type(), first)));
        }
        return Schema.of(fields);
    }

    private static Type pick(Type requested, Type stored, DataFile first) {
        if (requested instanceof TupleType && stored instanceof TupleType) {
            return new TupleType(pick(requested.inner(), stored.inner(), first));
        }
        if (requested instanceof BagType bag && stored instanceof BagType) {
            return new BagType(pick(bag.schema(), stored.inner(), first), bag.tupleName(), bag.bare());
        }
        if (requested instanceof MapType map && map.declared() && stored instanceof MapType whole) {
            return new MapType(pick(map.value(), whole.value(), first), true, map.valueName());
        }
        return requested instanceof ByteArrayType ? stored : FileType.copy(stored, requested);
    }

    /** A file's schema with the names that another has at the same positions. Any further fields lose their names. */
    public static Schema byPosition(Schema stored, Schema names) {
        if (!stored.known() || names.size() == 0) {
            return stored;
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : stored.fields()) {
            int at = fields.size();
            fields.add(
                    at < names.size()
                            ? new Field(names.fields().get(at).name(), byPosition(field.type(), names.typeAt(at)))
                            : new Field(null, field.type()));
        }
        return Schema.of(fields);
    }

    private static Type byPosition(Type stored, Type names) {
        if (stored instanceof TupleType && names instanceof TupleType) {
            return new TupleType(byPosition(stored.inner(), names.inner()));
        }
        if (stored instanceof BagType bag && names instanceof BagType) {
            return new BagType(byPosition(bag.schema(), names.inner()), bag.tupleName(), bag.bare());
        }
        if (stored instanceof MapType map && names instanceof MapType other) {
            return new MapType(byPosition(map.value(), other.value()), map.declared(), map.valueName());
        }
        return stored;
    }

    private static ScriptException absent(String name, Schema offered, DataFile first) {
        List<String> names = offered.fields().stream()
                .map(Field::name)
                .filter(Objects::nonNull)
                .toList();
        Diagnostic error = Diagnostic.error("no file of the input has a field '" + name + "'", null)
                .withNearest(name, names)
                .withNote("stored: " + offered);
        return (first.place().path().contains("/" + name + "=")
                        ? error.withNote("it is only in the names of folders, as in '" + first
                                + "': LOAD the folder above those, without '-nopartitions'")
                        : error)
                .exception();
    }
}

package trotter.formats.typed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import trotter.formats.file.DataFile;
import trotter.formats.format.LoadSchemas;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** The fields of several files, in the order in which they first appear. Files that cannot be reconciled are refused. */
final class SchemaUnion {
    private Schema schema = Schema.UNKNOWN;
    private String first = "";
    private String latest = "";

    Schema schema() {
        return schema;
    }

    void add(DataFile file, Schema fields) {
        latest = file.toString();
        first = schema.known() ? first : latest;
        schema = union(schema, fields);
    }

    /**
     * For each wanted field, its place among the others, or -1. Nameless fields, such as a list's items, go by position,
     * and fields of one name in their order.
     */
    static int[] places(Schema wanted, Schema among) {
        List<String> names = distinctNames(wanted);
        Map<String, Integer> byName = new HashMap<>();
        for (String name : distinctNames(among)) {
            byName.put(name, byName.size());
        }
        int[] places = new int[wanted.size()];
        for (int i = 0; i < places.length; i++) {
            boolean byPosition = i < among.size()
                    && (wanted.fields().get(i).name() == null
                            || (places.length == 1 && among.fields().get(i).name() == null));
            places[i] = byPosition ? i : byName.getOrDefault(names.get(i), -1);
        }
        return places;
    }

    /** The names by which fields are matched. Each repeat of a name is one zero character longer than the last. */
    static List<String> distinctNames(Schema schema) {
        Set<String> names = new LinkedHashSet<>();
        for (Field field : schema.fields()) {
            String name = Objects.requireNonNullElse(field.name(), "");
            while (!names.add(name)) {
                name += '\0';
            }
        }
        return List.copyOf(names);
    }

    /** Whether these are the rows of a list whose items can only be null, and so may be structs in another file. */
    static boolean isListOfNulls(Schema rows) {
        return rows.fields().equals(List.of(new Field(null, TypedReader.ONLY_NULLS)));
    }

    private static boolean anyFound(int[] places) {
        for (int place : places) {
            if (place >= 0) {
                return true;
            }
        }
        return false;
    }

    private Schema union(Schema known, Schema added) {
        if (known.size() == 0 || added.size() == 0) {
            return known.size() == 0 && added.known() ? added : known;
        }
        if (isListOfNulls(known) || isListOfNulls(added)) {
            return isListOfNulls(known) ? added : known;
        }
        int[] places = places(added, known);
        if (!anyFound(places)) {
            throw conflict("no field has the same name in " + known + " and " + added);
        }
        List<Field> fields = new ArrayList<>(known.fields());
        for (int i = 0; i < places.length; i++) {
            Field field = added.fields().get(i);
            if (places[i] < 0) {
                fields.add(field);
            } else {
                Field earlier = fields.get(places[i]);
                fields.set(
                        places[i],
                        new Field(earlier.name(), union(earlier.type(), field.type(), LoadSchemas.nameAt(added, i))));
            }
        }
        return Schema.of(fields);
    }

    private Type union(Type known, Type added, String name) {
        if (known.equals(TypedReader.ONLY_NULLS) || added.equals(TypedReader.ONLY_NULLS)) {
            return known.equals(TypedReader.ONLY_NULLS) ? added : known;
        }
        if (known instanceof TupleType left && added instanceof TupleType right) {
            return new TupleType(union(left.schema(), right.schema()));
        }
        if (known instanceof BagType left && added instanceof BagType right) {
            return new BagType(union(left.schema(), right.schema()), left.tupleName(), false);
        }
        if (known instanceof MapType left && added instanceof MapType right) {
            return new MapType(union(left.value(), right.value(), name), left.declared() || right.declared());
        }
        if (StatisticsFilter.keepsValues(added.kind(), known.kind())) {
            return FileType.common(known, added);
        }
        if (StatisticsFilter.keepsValues(known.kind(), added.kind())) {
            return FileType.common(added, known);
        }
        throw conflict("'" + name + "' is " + added + " there, but " + known + " before");
    }

    private ScriptException conflict(String detail) {
        return Diagnostic.error("the schema of '" + latest + "' does not fit that of the files before it", null)
                .withLabel("LOAD them apart, cast, and use UNION")
                .withNote(detail)
                .withNote("the first file is '" + first + "'")
                .exception();
    }
}

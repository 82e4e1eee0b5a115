package trotter.language.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Builds schemas from others, and shows them in messages. */
final class Schemas {
    /** Without a schema nothing else bounds a range, and {@code $0 .. $2000000000} must not fill the memory. */
    static final int MOST_IN_RANGE = 100_000;

    private static final int MOST_IN_NOTE = 40;

    private Schemas() {}

    /** The fields of each row in turn, after its name and {@code ::}; unknown if any is. */
    static Schema sideBySide(List<FieldScope> rows, Span span) {
        List<Field> fields = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        boolean known = true;
        for (FieldScope row : rows) {
            known &= row.schema().known();
            fields.addAll(prefixed(row.name(), row.schema()));
            types.add(new TupleType(row.schema()));
        }
        return known
                ? withUniqueNames(fields, span, "give each input an alias of its own")
                : Schema.unknown(Casters.of(types));
    }

    static List<Field> prefixed(String prefix, Schema schema) {
        List<Field> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            fields.add(field.name() == null ? field : new Field(prefix + "::" + field.name(), field.type()));
        }
        return fields;
    }

    /** Drops the prefixes, at every level, from the names that are clear without them. */
    static Schema withoutPrefixes(Schema schema) {
        FieldNames names = new FieldNames(schema);
        List<Field> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            String name = field.name();
            for (String tail : name == null ? List.<String>of() : FieldNames.tails(name)) {
                if (!names.has(tail) && names.find(tail).size() == 1) {
                    name = tail;
                }
            }
            Type type = field.type();
            if (type instanceof BagType bag) {
                type = new BagType(withoutPrefixes(bag.schema()), bag.tupleName(), bag.bare());
            } else if (type instanceof TupleType tuple) {
                type = new TupleType(withoutPrefixes(tuple.schema()));
            }
            fields.add(new Field(name, type));
        }
        return schema.known() ? Schema.of(fields) : schema;
    }

    static Schema withUniqueNames(List<Field> fields, Span span, String fix) {
        Set<String> names = new HashSet<>(2 * fields.size());
        for (Field field : fields) {
            // Fields of nameless tuples may repeat: see GenerateItems.
            if (field.name() != null
                    && !names.add(field.name())
                    && !field.name().contains("null::")) {
                throw duplicate(field.name(), span, fix).exception();
            }
        }
        return Schema.of(fields);
    }

    static Diagnostic duplicate(String name, Span span, String fix) {
        return Diagnostic.error("two fields are named '" + name + "'", span).withLabel(fix);
    }

    static String count(Schema schema) {
        return schema.size() + (schema.size() == 1 ? " field" : " fields");
    }

    static String note(String name, Schema schema) {
        return schema.known() ? name + ": {" + fieldList(schema) + "}" : "'" + name + "' has no schema";
    }

    private static String fieldList(Schema schema) {
        StringJoiner fields = new StringJoiner(", ");
        for (Field field : schema.fields().subList(0, Math.min(schema.size(), MOST_IN_NOTE))) {
            String type = switch (field.type().kind()) {
                case TUPLE -> "(" + fieldList(field.type().inner()) + ")";
                case BAG -> "{(" + fieldList(field.type().inner()) + ")}";
                default -> field.type().toString();
            };
            fields.add(field.name() == null ? type : field.name() + ": " + type);
        }
        return fields + (schema.size() > MOST_IN_NOTE ? ", and " + (schema.size() - MOST_IN_NOTE) + " more" : "");
    }
}

package trotter.formats.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** A type, prepared for matching its fields with the members of JSON objects. */
final class JsonShape {
    private final Type type;
    private final List<String> names;
    private final List<JsonShape> fields = new ArrayList<>();
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();

    JsonShape(Type type) {
        this.type = type;
        Schema schema = type instanceof TupleType tuple
                ? tuple.schema()
                : type instanceof BagType bag ? bag.schema() : Schema.UNKNOWN;
        names = memberNames(schema);
        for (int i = 0; i < schema.size(); i++) {
            fields.add(new JsonShape(schema.typeAt(i)));
            exact.putIfAbsent(names.get(i), i);
            loose.putIfAbsent(lettersAndDigits(names.get(i)), i);
        }
    }

    /** A field without a name is called as it would be in AS: {@code val_0}, {@code tuple_0} and so on. */
    private static List<String> memberNames(Schema schema) {
        List<String> names = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        for (Field field : schema.fields()) {
            String stem = field.type().kind().isComplex() ? field.type().kind().toString() : "val";
            names.add(field.name() != null ? field.name() : stem + "_" + (counts.merge(stem, 1, Integer::sum) - 1));
        }
        return names;
    }

    private static String lettersAndDigits(String name) {
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            if (Character.isLetterOrDigit(name.charAt(i))) {
                kept.append(Character.toLowerCase(name.charAt(i)));
            }
        }
        return kept.toString();
    }

    Type type() {
        return type;
    }

    /** The number of fields of a tuple or of a bag's rows; zero if they are not declared. */
    int size() {
        return fields.size();
    }

    JsonShape field(int index) {
        return index < fields.size() ? fields.get(index) : new JsonShape(ByteArrayType.TEXT);
    }

    String name(int index) {
        return index < names.size() ? names.get(index) : "$" + index;
    }

    /** The field of this name, or -1. */
    int exactly(String member) {
        return exact.getOrDefault(member, -1);
    }

    /** The field whose name differs only in case and punctuation, as {@code user_id} does from {@code userId}, or -1. */
    int loosely(String member) {
        return loose.getOrDefault(lettersAndDigits(member), -1);
    }
}

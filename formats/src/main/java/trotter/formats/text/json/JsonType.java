package trotter.formats.text.json;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** A type, prepared for matching its fields with the members of JSON objects. */
final class JsonType {
    private final Type type;
    private final String path;
    private final List<String> names;
    private final boolean endsUnnamed;
    private final List<JsonType> fields = new ArrayList<>();
    private final @Nullable JsonType values;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();

    JsonType(Type type) {
        this(type, "");
    }

    private JsonType(Type type, String path) {
        this.type = type;
        this.path = path;
        values = type instanceof MapType map && map.value().kind() != Kind.BYTEARRAY
                ? new JsonType(map.value(), path + "#")
                : null;
        Schema schema = type instanceof MapType ? Schema.UNKNOWN : type.inner();
        names = memberNames(schema);
        endsUnnamed =
                schema.size() > 0 && schema.fields().get(schema.size() - 1).name() == null;
        for (int i = 0; i < schema.size(); i++) {
            fields.add(new JsonType(schema.typeAt(i), path + "." + i));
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

    /** Tells this shape from the others of its schema. It is empty for the row itself. */
    String path() {
        return path;
    }

    /** The shape of a map's values; null if they have no type, or if this is no map. */
    @Nullable
    JsonType values() {
        return values;
    }

    /** This shape and all those inside it that have fields. */
    Stream<JsonType> withFields() {
        Stream<JsonType> inner =
                Stream.concat(fields.stream(), Stream.ofNullable(values)).flatMap(JsonType::withFields);
        return fields.isEmpty() ? inner : Stream.concat(Stream.of(this), inner);
    }

    /** The number of fields of a tuple or of a bag's rows; zero if they are not declared. */
    int size() {
        return fields.size();
    }

    JsonType field(int index) {
        return index < fields.size() ? fields.get(index) : new JsonType(ByteArrayType.TEXT, path + "." + index);
    }

    String name(int index) {
        return index < names.size() ? names.get(index) : "$" + index;
    }

    /** Whether an item of an array is a whole row of this bag. Any other item is the first field of one. */
    boolean isRow(int firstByte) {
        return firstByte == '{' || (firstByte == '[' && size() != 1);
    }

    /** Whether the last field has no name. */
    boolean endsUnnamed() {
        return endsUnnamed;
    }

    /** The field that a member's name fits, exactly or else loosely, or -1. */
    int find(String member) {
        int field = exactly(member);
        return field >= 0 ? field : loosely(member);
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

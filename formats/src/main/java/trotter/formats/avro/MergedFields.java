package trotter.formats.avro;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.jspecify.annotations.Nullable;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/**
 * The fields that Piggybank's AvroStorage gives files whose schemas differ. The last schema leads, with its order, aliases
 * and defaults. With {@code multiple_schemas} the first leads, and numbers and text that share a name take a common type.
 *
 * @param schemas the distinct ones, in the order of the files
 */
record MergedFields(List<Schema> schemas, boolean multiple) implements Serializable {
    SchemaResolution resolve(Schema values, PigTypes types) {
        SchemaResolution alone = SchemaResolution.of(values, types);
        if (schemas.size() < 2) {
            return alone;
        }
        Schema own = alone.stored();
        List<Schema.Field> wanted = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (List<Schema.Field> versions : versions(types).values()) {
            Schema.Field field = readerField(versions, own);
            if (field != null) {
                boolean absent = field.schema().getType() == Schema.Type.NULL;
                Type type = types.typeOf((absent ? versions.get(0) : field).schema());
                wanted.add(field);
                fields.add(new Field(field.name(), multiple ? common(type, versions) : type));
            }
        }
        return new SchemaResolution(
                values,
                own,
                Schema.createRecord(own.getName(), null, own.getNamespace(), false, wanted),
                trotter.language.type.Schema.of(fields));
    }

    /** Each field as the schemas declare it, the leading one first. */
    private Map<String, List<Schema.Field>> versions(PigTypes types) {
        List<Schema> ordered = new ArrayList<>(schemas);
        if (!multiple) {
            Collections.reverse(ordered);
        }
        Map<String, List<Schema.Field>> versions = new LinkedHashMap<>();
        for (Schema schema : ordered) {
            Schema record = types.asRecord(schema);
            for (Schema.Field field : record.getFields()) {
                String name = versions.values().stream()
                        .map(known -> known.get(0))
                        .filter(known ->
                                known.aliases().contains(field.name()) && record.getField(known.name()) == null)
                        .map(Schema.Field::name)
                        .findFirst()
                        .orElse(field.name());
                versions.computeIfAbsent(
                                versions.containsKey(field.name()) ? field.name() : name, absent -> new ArrayList<>())
                        .add(field);
            }
        }
        return versions;
    }

    /** The field to read a file with. Null leaves it out, and it is then filled with nulls as in any typed format. */
    private Schema.@Nullable Field readerField(List<Schema.Field> versions, Schema own) {
        Schema.Field leading = versions.get(0);
        Schema.Field stored = versions.stream()
                .map(version -> own.getField(version.name()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (stored != null) {
            boolean readable = SchemaCompatibility.checkReaderWriterCompatibility(leading.schema(), stored.schema())
                            .getType()
                    == SchemaCompatibilityType.COMPATIBLE;
            Schema.Field field = new Schema.Field(leading.name(), (readable && !multiple ? leading : stored).schema());
            field.addAlias(stored.name());
            return field;
        }
        Schema.Field withDefault = AvroSchemas.copy(leading);
        if (withDefault.hasDefaultValue()) {
            return withDefault;
        }
        return multiple
                ? new Schema.Field(leading.name(), Schema.create(Schema.Type.NULL), null, JsonProperties.NULL_VALUE)
                : null;
    }

    private static Type common(Type own, List<Schema.Field> versions) {
        List<Schema> declared = versions.stream().map(Schema.Field::schema).toList();
        List<Kind> kinds = declared.stream().map(PigTypes::kindOf).distinct().toList();
        if (kinds.size() < 2 || !kinds.stream().allMatch(kind -> kind.isNumber() || kind == Kind.CHARARRAY)) {
            return own;
        }
        return Type.of(kinds.contains(Kind.CHARARRAY) ? Kind.CHARARRAY : PigTypes.commonKind(declared));
    }
}

package trotter.formats.avro;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
import trotter.language.source.Diagnostic;
import trotter.language.type.BagType;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Makes the Avro schema for a relation. Every field may be null. */
final class AvroTypes {
    private final @Nullable String namespace;
    private final boolean replacesColons;
    private final int scale;
    private final Set<String> recordNames = new HashSet<>();

    AvroTypes(@Nullable String namespace, boolean replacesColons, int scale) {
        this.namespace = namespace;
        this.replacesColons = replacesColons;
        this.scale = scale;
    }

    Schema record(trotter.language.type.Schema schema, String name) {
        String unique = unique(name);
        try {
            List<Schema.Field> fields = new ArrayList<>();
            for (int i = 0; i < schema.size(); i++) {
                String field = fieldName(RowConformer.nameAt(schema, i));
                fields.add(new Schema.Field(field, nullable(schema.typeAt(i), field)));
            }
            return Schema.createRecord(unique, null, namespace, false, fields);
        } catch (AvroRuntimeException invalid) {
            throw Diagnostic.error("Avro does not accept a name", null)
                    .withLabel("use letters, digits and underscores")
                    .withNote(String.valueOf(invalid.getMessage()))
                    .exception();
        }
    }

    private String unique(String name) {
        String unique = name;
        for (int i = 1; !recordNames.add(unique); i++) {
            unique = name + "_" + i;
        }
        return unique;
    }

    private String fieldName(String name) {
        if (name.contains("::") && !replacesColons) {
            throw Diagnostic.error("Avro does not accept the name '" + name + "'", null)
                    .withLabel("rename it with AS, or write AvroStorage('', '-doublecolons')")
                    .exception();
        }
        return name.replace("::", "__");
    }

    private Schema nullable(Type type, String name) {
        return Schema.createUnion(Schema.create(Schema.Type.NULL), schemaOf(type, name));
    }

    private Schema schemaOf(Type type, String name) {
        if (type instanceof TupleType tuple) {
            return record(tuple.schema(), name);
        } else if (type instanceof MapType map) {
            return Schema.createMap(nullable(map.value(), name));
        } else if (type instanceof BagType bag) {
            trotter.language.type.Schema rows = bag.schema();
            return Schema.createArray(
                    RowConformer.isPlainList(rows) ? nullable(rows.typeAt(0), name) : record(rows, name));
        }
        return type instanceof FileType kept ? nearest(kept, name) : scalar(type.kind(), scale);
    }

    private Schema nearest(FileType type, String name) {
        int size = type.size();
        Schema plain = scalar(type.kind(), scale);
        return switch (type.name()) {
            case DECIMAL -> decimal(size, type.scale());
            case UNSIGNED -> size == Long.SIZE ? decimal(Decimals.UNSIGNED_LONG_DIGITS, 0) : plain;
            case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case TIME, UTC_TIME ->
                size == 9
                        ? plain
                        : (size == 3 ? LogicalTypes.timeMillis() : LogicalTypes.timeMicros()).addToSchema(plain);
            case TIMESTAMP, INT96, ORC_INSTANT ->
                (size == 3
                                ? LogicalTypes.timestampMillis()
                                : size == 9 ? LogicalTypes.timestampNanos() : LogicalTypes.timestampMicros())
                        .addToSchema(plain);
            case LOCAL_TIMESTAMP ->
                (size == 3
                                ? LogicalTypes.localTimestampMillis()
                                : size == 9 ? LogicalTypes.localTimestampNanos() : LogicalTypes.localTimestampMicros())
                        .addToSchema(plain);
            case UUID -> LogicalTypes.uuid().addToSchema(plain);
            case ENUM ->
                type.symbols().isEmpty()
                        ? plain
                        : Schema.createEnum(unique(name + "_type"), null, namespace, type.symbols());
            case FIXED, INTERVAL -> {
                Schema fixed = Schema.createFixed(unique(name + "_type"), null, namespace, size);
                yield type.name() == FileType.Name.FIXED
                        ? fixed
                        : LogicalTypes.duration().addToSchema(fixed);
            }
            default -> plain;
        };
    }

    private static Schema decimal(int precision, int scale) {
        return LogicalTypes.decimal(precision, scale).addToSchema(Schema.create(Schema.Type.BYTES));
    }

    /** @param scale that of a bigdecimal */
    static Schema scalar(Kind kind, int scale) {
        return switch (kind) {
            case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case INT -> Schema.create(Schema.Type.INT);
            // Apache Pig stores a datetime as plain milliseconds, and scripts load it as a long.
            case LONG, DATETIME -> Schema.create(Schema.Type.LONG);
            case FLOAT -> Schema.create(Schema.Type.FLOAT);
            case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
            case CHARARRAY -> Schema.create(Schema.Type.STRING);
            case NULL, BYTEARRAY -> Schema.create(Schema.Type.BYTES);
            case BIGINTEGER, BIGDECIMAL -> decimal(Decimals.PRECISION, kind == Kind.BIGINTEGER ? 0 : scale);
            case TUPLE, BAG, MAP -> throw new IllegalArgumentException(kind + " is not a scalar");
        };
    }
}

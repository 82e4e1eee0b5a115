package trotter.formats.avro;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import trotter.formats.typed.TimeEncoding;
import trotter.formats.typed.TypedReader;
import trotter.language.source.Diagnostic;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** The Pig types of Avro schemas. */
final class PigTypes {
    /** Piggybank's name for the tuple around an array's item that is no record. */
    static final String WRAPPER = "PIG_WRAPPER";

    private static final String ITEM = "ARRAY_ELEM";

    enum TypeRules {
        /** The built-in AvroStorage's, which refuses a record that contains itself. */
        PLAIN,
        /** The same, but such an inner record is a tuple without a schema. */
        RECURSIVE,
        /** Piggybank's, where maps are untyped, arrays' items have names, and such an inner record is a bytearray. */
        PIGGYBANK
    }

    private final TypeRules style;
    private final Set<String> enclosing = new HashSet<>();

    PigTypes(TypeRules style) {
        this.style = style;
    }

    /** The record that a file's values are, if they are not null. Any other value is the only field of its row. */
    Schema asRecord(Schema values) {
        if (isRecord(values)) {
            return withoutNull(values);
        }
        String name = style == TypeRules.PIGGYBANK ? "FIELD" : values.isUnion() ? "union" : values.getName();
        return Schema.createRecord("Row", null, "trotter", false, List.of(new Schema.Field(name, values)));
    }

    static boolean isRecord(Schema schema) {
        return withoutNull(schema).getType() == Schema.Type.RECORD;
    }

    trotter.language.type.Schema schemaOf(Schema values) {
        Schema record = asRecord(values);
        if (!enclosing.add(record.getFullName())) {
            if (style != TypeRules.PLAIN) {
                return trotter.language.type.Schema.UNKNOWN;
            }
            throw Diagnostic.error("the Avro record '" + record.getName() + "' contains itself", null)
                    .withLabel("write AvroStorage('', '-allowrecursive') to leave the inner one without a schema")
                    .exception();
        }
        List<Field> fields = new ArrayList<>();
        for (Schema.Field field : record.getFields()) {
            fields.add(new Field(field.name(), typeOf(field.schema())));
        }
        enclosing.remove(record.getFullName());
        return trotter.language.type.Schema.of(fields);
    }

    Type typeOf(Schema declared) {
        Schema schema = withoutNull(declared);
        boolean piggybank = style == TypeRules.PIGGYBANK;
        return switch (schema.getType()) {
            case NULL -> piggybank ? Type.of(Kind.INT) : TypedReader.ONLY_NULLS;
            case RECORD ->
                piggybank && enclosing.contains(schema.getFullName())
                        ? ByteArrayType.TEXT
                        : new TupleType(schemaOf(schema));
            case MAP -> {
                Type value = piggybank ? ByteArrayType.TEXT : typeOf(schema.getValueType());
                yield new MapType(value, value.kind() != Kind.BYTEARRAY);
            }
            case ARRAY -> {
                Schema item = withoutNull(schema.getElementType());
                yield isRecord(item)
                        ? new BagType(schemaOf(item), piggybank ? ITEM : item.getName(), false)
                        : new BagType(
                                trotter.language.type.Schema.of(
                                        List.of(new Field(piggybank ? ITEM : null, typeOf(item)))),
                                piggybank ? WRAPPER : null,
                                false);
            }
            case UNION -> {
                // A record that contains itself is refused here too.
                schema.getTypes().forEach(this::typeOf);
                yield Type.of(kindOf(schema));
            }
            default -> piggybank ? Type.of(kindOf(schema)) : simpleType(schema);
        };
    }
    /** The other branch of a union of null and one type; any other schema as it is. */
    static Schema withoutNull(Schema schema) {
        if (!schema.isUnion()) {
            return schema;
        }
        List<Schema> branches = schema.getTypes();
        if (branches.size() == 2 && schema.isNullable()) {
            return branches.get(branches.get(0).getType() == Schema.Type.NULL ? 1 : 0);
        }
        return branches.size() == 1 ? branches.get(0) : schema;
    }

    static Kind kindOf(Schema schema) {
        LogicalType logical = schema.getLogicalType();
        String meaning = logical == null ? "" : logical.getName();
        return switch (schema.getType()) {
            case NULL -> Kind.NULL;
            case BOOLEAN -> Kind.BOOLEAN;
            case INT -> meaning.equals("date") ? Kind.DATETIME : Kind.INT;
            case LONG -> meaning.contains("timestamp-") ? Kind.DATETIME : Kind.LONG;
            case FLOAT -> Kind.FLOAT;
            case DOUBLE -> Kind.DOUBLE;
            case STRING, ENUM -> Kind.CHARARRAY;
            case BYTES, FIXED -> meaning.equals("decimal") ? Kind.BIGDECIMAL : Kind.BYTEARRAY;
            case RECORD -> Kind.TUPLE;
            case ARRAY -> Kind.BAG;
            case MAP -> Kind.MAP;
            case UNION -> commonKind(schema.getTypes());
        };
    }
    /** Where branches have no kind in common, the field is a bytearray whose values keep their own. */
    static Kind commonKind(List<Schema> branches) {
        Kind common = Kind.NULL;
        for (Schema branch : branches) {
            Kind kind = kindOf(branch);
            if (common == Kind.NULL || kind == Kind.NULL) {
                common = common == Kind.NULL ? kind : common;
            } else if (common.isNumber() && kind.isNumber()) {
                common = Kind.wider(common, kind);
                common = common == Kind.FLOAT ? Kind.DOUBLE : common;
            } else if (common != kind || kind.isComplex()) {
                return Kind.BYTEARRAY;
            }
        }
        return common;
    }
    /** The type of a simple value, which is a file type where Pig lacks it. */
    private static Type simpleType(Schema schema) {
        LogicalType logical = schema.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return FileType.decimal(decimal.getPrecision(), decimal.getScale());
        } else if (schema.getType() == Schema.Type.ENUM) {
            return new FileType(FileType.Name.ENUM, 0, 0, List.copyOf(schema.getEnumSymbols()));
        }
        Type plain = Type.of(kindOf(schema));
        return FileType.copy(
                switch (logical == null ? "" : logical.getName()) {
                    case "date" -> FileType.of(FileType.Name.DATE);
                    case "time-millis" -> FileType.of(FileType.Name.TIME, 3);
                    case "time-micros" -> FileType.of(FileType.Name.TIME, 6);
                    case "timestamp-millis" -> FileType.of(FileType.Name.TIMESTAMP, 3);
                    case "timestamp-micros" -> FileType.of(FileType.Name.TIMESTAMP, 6);
                    case "timestamp-nanos" -> FileType.of(FileType.Name.TIMESTAMP, 9);
                    case "local-timestamp-millis" -> FileType.of(FileType.Name.LOCAL_TIMESTAMP, 3);
                    case "local-timestamp-micros" -> FileType.of(FileType.Name.LOCAL_TIMESTAMP, 6);
                    case "local-timestamp-nanos" -> FileType.of(FileType.Name.LOCAL_TIMESTAMP, 9);
                    case "uuid" -> FileType.of(FileType.Name.UUID);
                    case "duration" -> FileType.of(FileType.Name.INTERVAL, 12);
                    default ->
                        schema.getType() == Schema.Type.FIXED && schema.getFixedSize() > 0
                                ? FileType.of(FileType.Name.FIXED, schema.getFixedSize())
                                : plain;
                },
                plain);
    }

    /** How a date or timestamp counts time. */
    static TimeEncoding timeEncoding(Schema schema) {
        return TimeEncoding.of((FileType) simpleType(schema));
    }
}

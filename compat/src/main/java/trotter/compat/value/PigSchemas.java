package trotter.compat.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pig.ResourceSchema;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import org.jspecify.annotations.Nullable;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Converts between the engine's types and the API's schemas. */
public final class PigSchemas {
    private PigSchemas() {}

    /** Null for a schema that is not known. */
    public static @Nullable Schema toPig(trotter.language.type.Schema schema) {
        return schema.known() ? toPig(schema.fields()) : null;
    }

    public static Schema toPig(List<Field> fields) {
        Schema schema = new Schema();
        for (Field field : fields) {
            schema.add(toPig(field));
        }
        return schema;
    }

    public static FieldSchema toPig(Field field) {
        FieldSchema result =
                new FieldSchema(field.name(), (byte) field.type().kind().code());
        if (field.type() instanceof TupleType tuple) {
            result.schema = toPig(tuple.schema());
        } else if (field.type() instanceof BagType bag && !bag.bare()) {
            result.schema = new Schema(new FieldSchema(bag.tupleName(), toPig(bag.schema())));
        } else if (field.type() instanceof MapType map && map.declared()) {
            result.schema = new Schema(toPig(new Field(map.valueName(), map.value())));
        }
        return result;
    }

    public static @Nullable ResourceSchema toResource(trotter.language.type.Schema schema) {
        return schema.known() ? new ResourceSchema(toPig(schema.fields())) : null;
    }

    public static trotter.language.type.Schema toEngine(@Nullable Schema schema) {
        if (schema == null || schema.size() == 0) {
            return trotter.language.type.Schema.UNKNOWN;
        }
        List<Field> fields = new ArrayList<>();
        for (FieldSchema field : schema.getFields()) {
            fields.add(toEngine(field));
        }
        return trotter.language.type.Schema.of(fields);
    }

    public static trotter.language.type.Schema toEngine(@Nullable ResourceSchema schema) throws FrontendException {
        return toEngine(Schema.getPigSchema(schema));
    }

    /** A bag that is given its fields directly gains the tuple between, and a type that scripts lack becomes bytearray. */
    public static Field toEngine(FieldSchema field) {
        FieldSchema only = field.schema != null && field.schema.size() == 1
                ? field.schema.getFields().get(0)
                : null;
        Kind kind = Kind.ofCode(field.type == DataType.BIGCHARARRAY ? DataType.CHARARRAY : field.type);
        return new Field(
                field.alias,
                switch (kind == null ? Kind.NULL : kind) {
                    case NULL, BYTEARRAY -> ByteArrayType.TEXT;
                    case TUPLE -> new TupleType(toEngine(field.schema));
                    case MAP ->
                        new MapType(
                                only == null
                                        ? ByteArrayType.TEXT
                                        : toEngine(only).type(),
                                only != null,
                                only == null ? null : only.alias);
                    case BAG ->
                        only != null && only.type == DataType.TUPLE
                                ? new BagType(toEngine(only.schema), only.alias, false)
                                : new BagType(toEngine(field.schema), null, field.schema == null);
                    default -> Type.of(Objects.requireNonNull(kind));
                });
    }

    /** Gives each field that has no name the one that it gets in a schema written as text. */
    public static void nameFields(Schema schema) {
        Map<String, Integer> counts = new HashMap<>();
        for (FieldSchema field : schema.getFields()) {
            if (field.alias == null) {
                String stem = DataType.isSchemaType(field.type) ? DataType.findTypeName(field.type) : "val";
                field.alias = stem + "_" + (counts.merge(stem, 1, Integer::sum) - 1);
            }
        }
    }
}

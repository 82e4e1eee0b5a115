package trotter.formats.avro;

import java.util.ArrayList;
import java.util.List;
import trotter.formats.format.LoadSchemas;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * The types to which a STORE casts a relation's fields for an Avro schema. They keep the relation's shape, which may differ
 * in two ways: a tuple of one field can stand for that field, and a record can leave out a tuple's last fields.
 */
final class StoredTypes {
    private final PigTypes types = new PigTypes(PigTypes.TypeRules.RECURSIVE);
    private final List<String> leftOut = new ArrayList<>();
    private final Schema rows;

    StoredTypes(Schema relation, org.apache.avro.Schema avro) {
        rows = relation.size() == 0 ? types.schemaOf(avro) : fields(relation, PigTypes.withoutNull(avro));
    }

    Schema rows() {
        return rows;
    }

    /** The names of the fields, at any depth, that are not stored. */
    List<String> leftOut() {
        return leftOut;
    }

    /** Whether the only field of a tuple is what the schema describes, rather than the tuple itself. */
    static boolean unwraps(Schema tuple, org.apache.avro.Schema avro) {
        return tuple.size() == 1
                && (!PigTypes.isRecord(avro)
                        || (tuple.typeAt(0).kind() == Kind.TUPLE
                                && avro.getFields().size() != 1));
    }

    private Schema fields(Schema tuple, org.apache.avro.Schema avro) {
        if (unwraps(tuple, avro)) {
            return Schema.of(List.of(new Field(null, typeOf(tuple.typeAt(0), avro))));
        } else if (!PigTypes.isRecord(avro)) {
            // The writer picks a union's branch by each value, or else says that it does not fit.
            return Schema.UNKNOWN;
        }
        List<Field> fields = new ArrayList<>();
        for (org.apache.avro.Schema.Field field : avro.getFields()) {
            fields.add(new Field(field.name(), typeOf(tuple.typeAt(field.pos()), field.schema())));
        }
        for (int i = fields.size(); i < tuple.size(); i++) {
            leftOut.add(LoadSchemas.nameAt(tuple, i));
            fields.add(new Field(null, ByteArrayType.TEXT));
        }
        return Schema.of(fields);
    }

    private Type typeOf(Type type, org.apache.avro.Schema declared) {
        org.apache.avro.Schema avro = PigTypes.withoutNull(declared);
        if (type instanceof TupleType tuple
                && (PigTypes.isRecord(avro) ? tuple.schema().size() > 0 : unwraps(tuple.schema(), avro))) {
            return new TupleType(fields(tuple.schema(), avro));
        } else if (type instanceof BagType bag
                && bag.schema().size() > 0
                && avro.getType() == org.apache.avro.Schema.Type.ARRAY) {
            return new BagType(fields(bag.schema(), PigTypes.withoutNull(avro.getElementType())));
        } else if (type instanceof MapType map && avro.getType() == org.apache.avro.Schema.Type.MAP) {
            return new MapType(typeOf(map.value(), avro.getValueType()), true);
        }
        return types.typeOf(declared);
    }
}

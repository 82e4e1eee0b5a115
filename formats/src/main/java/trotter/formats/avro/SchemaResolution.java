package trotter.formats.avro;

import org.apache.avro.Schema;
import trotter.engine.cast.Casts;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/**
 * How one file's values become rows.
 *
 * @param values the schema of the file's values
 * @param stored those values as a record, as {@link PigTypes#asRecord} gives it
 * @param wanted the record that this is resolved to by Avro's rules; the same object if there is nothing to resolve
 * @param rows the Pig schema of the result
 */
record SchemaResolution(Schema values, Schema stored, Schema wanted, trotter.language.type.Schema rows) {
    static SchemaResolution of(Schema values, PigTypes types) {
        Schema record = types.asRecord(values);
        return new SchemaResolution(values, record, record, types.schemaOf(record));
    }

    static SchemaResolution of(Schema values, Schema reader, PigTypes types) {
        return new SchemaResolution(values, types.asRecord(values), types.asRecord(reader), types.schemaOf(reader));
    }

    /** Casts the decoded columns that take a type in common with other files. */
    Batch cast(Batch decoded, Casts casts) {
        Vector[] columns = decoded.columns().clone();
        for (Schema.Field field : wanted.getFields()) {
            Type type = rows.typeAt(field.pos());
            Kind kind = PigTypes.kindOf(field.schema());
            if (kind.isNumber() && kind != type.kind()) {
                columns[field.pos()] = casts.cast(columns[field.pos()], Type.of(kind), type);
            }
        }
        return Batch.of(decoded.size(), columns);
    }
}

package org.apache.pig.newplan.logical;

import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/** Converts between the two classes of schema. */
public class Util {
    public static @Nullable LogicalSchema translateSchema(@Nullable Schema schema) {
        if (schema == null) {
            return null;
        }
        LogicalSchema logical = new LogicalSchema();
        for (Schema.FieldSchema field : schema.getFields()) {
            logical.addField(
                    new LogicalSchema.LogicalFieldSchema(field.alias, translateSchema(field.schema), field.type));
        }
        return logical;
    }

    public static @Nullable Schema translateSchema(@Nullable LogicalSchema logical) {
        if (logical == null) {
            return null;
        }
        Schema schema = new Schema();
        for (LogicalSchema.LogicalFieldSchema field : logical.getFields()) {
            Schema.FieldSchema translated = new Schema.FieldSchema(field.alias, field.type);
            translated.schema = translateSchema(field.schema);
            schema.add(translated);
        }
        return schema;
    }
}

package org.apache.pig.newplan.logical.relational;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code Utils.parseSchema} gives. Users' code reads its fields, or makes a {@code ResourceSchema} of it. */
public class LogicalSchema {
    /** One field. */
    public static class LogicalFieldSchema {
        public @Nullable String alias;
        public byte type;
        public @Nullable LogicalSchema schema;

        public LogicalFieldSchema(@Nullable String alias, @Nullable LogicalSchema schema, byte type) {
            this.alias = alias;
            this.schema = schema;
            this.type = type;
        }
    }

    private final List<LogicalFieldSchema> fields = new ArrayList<>();

    public void addField(LogicalFieldSchema field) {
        fields.add(field);
    }

    public List<LogicalFieldSchema> getFields() {
        return fields;
    }

    public LogicalFieldSchema getField(int position) {
        return fields.get(position);
    }

    public int size() {
        return fields.size();
    }
}

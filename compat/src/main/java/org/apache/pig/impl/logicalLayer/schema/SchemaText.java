package org.apache.pig.impl.logicalLayer.schema;

import java.util.List;
import java.util.StringJoiner;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;

/** Prints a schema as it stands, even one that no script could have, such as a bag without its tuple. */
final class SchemaText {
    static final int ONE_LINE = -1;

    private SchemaText() {}

    /** @param depth how far the enclosing line is indented, or {@link #ONE_LINE} */
    static String of(@Nullable Schema schema, byte type, int depth) {
        String brackets = type == DataType.TUPLE ? "()" : type == DataType.MAP ? "[]" : "{}";
        if (schema == null && type == DataType.MAP) {
            return brackets;
        }
        int inner = depth < 0 ? depth : depth + 1;
        StringJoiner text = new StringJoiner(",", brackets.substring(0, 1), lineStart(depth) + brackets.substring(1));
        for (Schema.FieldSchema field : schema == null ? List.<Schema.FieldSchema>of() : schema.getFields()) {
            String name =
                    field.type == DataType.TUPLE || field.type == DataType.BAG ? "" : DataType.findTypeName(field.type);
            text.add(lineStart(inner)
                    + (field.alias == null ? "" : field.alias + ": ")
                    + name
                    + (DataType.isSchemaType(field.type) ? of(field.schema, field.type, inner) : ""));
        }
        return text.toString();
    }

    private static String lineStart(int depth) {
        return depth < 0 ? "" : "\n" + "    ".repeat(depth);
    }
}

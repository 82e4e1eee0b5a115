package trotter.formats.text;

import java.util.List;
import java.util.SortedMap;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import trotter.formats.format.LoadSchemas;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/**
 * Which of a file's columns a script reads.
 *
 * @param tags how many fields of the schema come before the file's first column
 */
public record FieldsRead(Schema schema, RequiredColumns requiredColumns, int tags) {
    public static final FieldsRead NONE = new FieldsRead(Schema.UNKNOWN, RequiredColumns.NO_FIELDS, 0);

    /** The fields that the file should have, which are none if that is not known. */
    public List<Field> fields() {
        return schema.fields().subList(Math.min(schema.size(), tags), schema.size());
    }

    public boolean includes(int column) {
        return requiredColumns.includes(column + tags) && (!schema.known() || column + tags < schema.size());
    }

    /** The name of the first field that is read from this column or a later one, or null if none is. */
    @Nullable
    public String firstFrom(int column) {
        if (includes(column)) {
            return name(column);
        }
        SortedMap<Integer, RequiredColumns> later = requiredColumns.fields().tailMap(column + tags);
        return later.isEmpty() ? null : name(later.firstKey() - tags);
    }

    public String name(int column) {
        return LoadSchemas.nameAt(schema, column + tags);
    }

    /** An AS clause for the schema, with another type for one field. */
    public String asClause(int field, Kind kind) {
        StringJoiner clause = new StringJoiner(", ", "AS (", ")");
        for (int i = 0; i < schema.size(); i++) {
            String name = schema.fields().get(i).name();
            clause.add((name == null ? "field_" + i : name) + ":"
                    + (i == field ? kind : schema.typeAt(i).kind()));
        }
        return clause.toString();
    }
}

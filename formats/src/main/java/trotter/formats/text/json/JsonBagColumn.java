package trotter.formats.text.json;

import trotter.engine.text.JsonCursor;
import trotter.engine.vector.Vector;
import trotter.language.plan.RequiredColumns;

/** Reads arrays as bags. */
final class JsonBagColumn extends JsonRangeColumn {
    private final JsonTupleColumn rows;

    JsonBagColumn(Context context, JsonType type, String name, RequiredColumns required) {
        super(context, type, name);
        rows = new JsonTupleColumn(context, type, name, required);
    }

    @Override
    void read(int row) {
        JsonCursor json = context.json();
        if (json.peek() != '[') {
            skipOther();
            return;
        }
        open(row);
        for (boolean more = json.enter(']'); more; more = json.more(']')) {
            int first = json.peek();
            if (context.inferred() ? !type.endsUnnamed() && first != 'n' : type.isRow(first)) {
                rows.read(addChild(row));
            } else {
                rows.readFirst(addChild(row));
            }
        }
    }

    @Override
    Vector build(int size) {
        return bags(size, rows.build(children()).fields());
    }
}

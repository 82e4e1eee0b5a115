package trotter.formats.text.json;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.text.JsonCursor;
import trotter.engine.text.Loss;
import trotter.engine.text.Losses;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.TextValues;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.MapKeys;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Reads objects as maps. The values of an untyped map are chararrays, as in Apache Pig. */
final class JsonMapColumn extends JsonRangeColumn {
    private final JsonScalarColumn keys;
    private final JsonColumn values;

    /** Whether a string is Pig's text of a tuple, bag or map, which is how JsonStorage writes those inside a map. */
    private final boolean readsPigText;

    /** The values that were read from such text, by their child row. */
    private final Map<Integer, @Nullable Object> fromPigText = new HashMap<>();

    JsonMapColumn(Context context, JsonType type, String name) {
        super(context, type, name);
        JsonType text = new JsonType(SimpleType.CHARARRAY);
        keys = new JsonScalarColumn(context, text, name);
        values = JsonColumn.of(context, Objects.requireNonNullElse(type.values(), text), name, RequiredColumns.WHOLE);
        readsPigText = !context.inferred() && values.type.type().kind().isComplex();
    }

    @Override
    void read(int row) {
        JsonCursor json = context.json();
        if (json.peek() != '{') {
            skipOther();
            return;
        }
        open(row);
        for (boolean more = json.enter('}'); more; more = json.more('}')) {
            readEntry(row);
        }
    }

    /** Adds the next member to a row's map. */
    void readEntry(int row) {
        JsonCursor json = context.json();
        open(row);
        int entry = addChild(row);
        try {
            json.peek();
            int start = json.position();
            keys.setString(entry, start, json.skipName());
            json.expect(':');
            if (readsPigText && json.peek() == '"') {
                fromPigText.put(entry, pigText(json));
            } else {
                values.read(entry);
            }
        } catch (JsonCursor.Malformed broken) {
            dropChild(row);
            throw broken;
        }
    }

    /** Pig's text, such as "(1,a)", has no escapes. A value whose own commas or brackets make it unreadable stays text. */
    private @Nullable Object pigText(JsonCursor json) {
        int position = json.position();
        TextBuffer content = new TextBuffer(0);
        json.copyTo(content);
        String text = content.toString();
        Type wanted = values.type.type();
        Losses losses = new Losses();
        Object value = TextValues.read(
                        (BytesVector) VectorBuilder.of(text), wanted, JsonScalarColumn.zone(context, wanted), losses)
                .get(0);
        if (losses.isEmpty()) {
            return value;
        } else if (text.isEmpty() || "({[".indexOf(text.charAt(0)) < 0) {
            context.errors().lost(Loss.UNREADABLE, name, wanted, 1, position, text);
            return value;
        }
        context.errors()
                .report(
                        Check.VALUES,
                        "a value of '" + name + "' cannot be read as " + wanted + ", so it stays text",
                        "store such maps with BinStorage or ParquetStorer, which keep their structure");
        return text;
    }

    @Override
    Vector build(int size) {
        int count = children();
        Vector read = values.build(count);
        if (!fromPigText.isEmpty()) {
            VectorBuilder all = new VectorBuilder(count);
            for (int entry = 0; entry < count; entry++) {
                all.add(fromPigText.getOrDefault(entry, read.get(entry)));
            }
            read = all.build();
            fromPigText.clear();
        }
        BagVector entries = bags(size, Batch.of(count, keys.build(count), read));
        return entries.rows().column(0) instanceof BytesVector names
                ? MapKeys.keepingLast(entries, names)
                : new MapVector(entries);
    }
}

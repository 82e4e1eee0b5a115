package trotter.engine.builtin.text;

import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Slice;
import trotter.engine.text.JsonCursor;
import trotter.generator.Builtin;

/** Functions of JSON text. */
final class JsonFunctions {
    private JsonFunctions() {}

    @Builtin(
            name = "JSON_EXTRACT",
            addition = true,
            mayFail = true,
            doc =
                    "The value at a [path](json-and-xml.md#json-in-a-field) in JSON text, or null if there is none. A string loses its quotes, and an object or an array stays JSON.",
            example = "JSON_EXTRACT('{\"tags\": [\"new\", \"sale\"]}', '$.tags[1]')",
            gives = "sale")
    static @Nullable Slice extract(Slice text, Slice path, JsonPaths paths, CallSite site) {
        JsonPath steps = paths.of(path);
        JsonCursor json = paths.cursor.reset(text.data(), text.start(), text.end());
        int found;
        try {
            found = json.peek() == JsonCursor.END ? -1 : steps.find(json);
            json.expectEnd();
        } catch (JsonCursor.Malformed broken) {
            site.warn(() -> "gave null: " + CallSite.show(text.toString()) + " is not valid JSON");
            return null;
        }
        if (found < 0) {
            return null;
        }
        json.moveTo(found);
        int first = json.peek();
        if (first == 'n') {
            return null;
        } else if (first == '"' && !json.skipString()) {
            return text.cut(found + 1, json.position() - 1);
        }
        json.moveTo(found);
        paths.value.clear();
        json.copyTo(paths.value);
        return text.pointAt(paths.value.array(), 0, paths.value.size());
    }
}

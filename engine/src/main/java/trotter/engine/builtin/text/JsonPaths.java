package trotter.engine.builtin.text;

import trotter.engine.builtin.call.Compiled;
import trotter.engine.text.JsonCursor;
import trotter.engine.text.TextBuffer;
import trotter.generator.PerCall;

/** The paths of one call, parsed once, and what the call reuses from row to row. */
@PerCall
final class JsonPaths extends Compiled<JsonPath> {
    final JsonCursor cursor = new JsonCursor();
    final TextBuffer value = new TextBuffer();

    @Override
    protected JsonPath compile(String text) {
        return JsonPath.parse(text);
    }
}

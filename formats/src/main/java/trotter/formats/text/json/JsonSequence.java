package trotter.formats.text.json;

import java.io.IOException;
import java.io.InputStream;
import trotter.engine.cast.Samples;
import trotter.engine.text.JsonCursor;
import trotter.engine.vector.Words;
import trotter.formats.text.TextFile;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * The values of a file that is not laid out in lines: one after another, or as the items of arrays. Only the syntax shows
 * where each ends, so nothing can be read after an error in it.
 */
final class JsonSequence implements JsonRecords {
    private static final int CHUNK_BYTES = 1 << 18;

    private final TextFile file;
    private final InputStream content;
    private final JsonCursor json = new JsonCursor();
    private byte[] data = {};
    private long base;

    /** Where the bytes start that belong to no record so far, and where they end. */
    private int rest;

    private int filled;
    private boolean exhausted;
    private boolean inArray;

    /** Each record's start and end. */
    private int[] bounds = {};

    private int count;
    private int record;

    JsonSequence(TextFile file) throws IOException {
        this.file = file;
        this.content = file.content();
    }

    static int afterByteOrderMark(byte[] start) {
        return Words.readUpTo(start, 0, Math.min(3, start.length)) == 0xBFBBEF ? 3 : 0;
    }

    @Override
    public boolean nextChunk() throws IOException {
        if (exhausted && rest == filled && !inArray) {
            return false;
        }
        read();
        count = 0;
        record = -1;
        json.reset(data, rest, filled);
        try {
            findRecords();
        } catch (JsonCursor.Malformed broken) {
            // The records before an error are read first, as they are in a file of lines.
            if (count == 0 && json.position() < filled) {
                throw invalid(json.position());
            }
        }
        if (count == 0 && exhausted && (rest < filled || inArray)) {
            throw file.data().corrupt("JSON", "it ends inside " + (rest < filled ? "a value" : "an array"), null);
        } else if (count == 0 && filled - rest > file.recordLimit()) {
            throw file.tooLong(offset(rest));
        }
        return true;
    }

    private void findRecords() {
        for (int first = json.peek(); ; first = json.peek()) {
            rest = json.position();
            if (first == JsonCursor.END) {
                return;
            } else if (json.take(inArray ? ']' : '[')) {
                inArray = !inArray;
            } else if (!json.take(',')) {
                json.skip();
                if (json.position() == filled && !exhausted) {
                    // A number may go on in the next chunk.
                    return;
                } else if (json.position() - rest > file.recordLimit()) {
                    throw file.tooLong(offset(rest));
                }
                bounds = JsonColumn.holding(bounds, 2 * count + 1);
                bounds[2 * count] = rest;
                bounds[2 * count++ + 1] = json.position();
            }
        }
    }

    /** Moves the rest to a new array, and reads more after it. A long record doubles that, so that it is scanned few times. */
    private void read() throws IOException {
        int held = filled - rest;
        int more = exhausted ? 0 : Math.max(CHUNK_BYTES, Math.min(held, file.recordLimit() - held));
        byte[] fresh = new byte[held + more + Words.SLACK];
        System.arraycopy(data, rest, fresh, 0, held);
        data = fresh;
        base += rest;
        filled = held;
        while (filled < held + more && !exhausted) {
            int read = content.read(data, filled, Math.min(CHUNK_BYTES, held + more - filled));
            exhausted = read < 0;
            filled += Math.max(0, read);
        }
        rest = base == 0 ? afterByteOrderMark(data) : 0;
    }

    private ScriptException invalid(int position) {
        int from = position;
        while (from > rest && position - from < 20 && data[from - 1] != '\n') {
            from--;
        }
        return Diagnostic.error("'" + file + "' is not valid JSON", null)
                .withNote(file.place(offset(position)) + ": " + Samples.quote(data, from, filled - from))
                .withNote("JSON has names and text in double quotes, commas only between items, and no comments")
                .exception();
    }

    @Override
    public boolean nextRecord(JsonCursor cursor) {
        if (record + 1 >= count) {
            return false;
        }
        record++;
        cursor.reset(data, start(), end());
        return true;
    }

    @Override
    public int start() {
        return bounds[2 * record];
    }

    @Override
    public int end() {
        return bounds[2 * record + 1];
    }

    @Override
    public long offset(int position) {
        return base + position;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}

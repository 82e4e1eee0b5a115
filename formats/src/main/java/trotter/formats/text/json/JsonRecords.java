package trotter.formats.text.json;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.JsonCursor;
import trotter.formats.format.FilePiece;
import trotter.formats.text.DataErrors;
import trotter.formats.text.RecordEnds;
import trotter.formats.text.TextFile;

/** The records of a piece of a JSON file, a chunk at a time. Each chunk lies in a fresh array that vectors may keep. */
interface JsonRecords extends Closeable {
    /** The bytes that tell how a file is laid out. */
    int HEAD_BYTES = 1 << 14;

    /** Opens a piece. If that starts the file and there is somewhere to report it, it checks that the file is text. */
    static JsonRecords of(TextFile file, FilePiece piece, @Nullable DataErrors errors) throws IOException {
        if (piece.start() > 0) {
            return new JsonLines(file, piece);
        }
        byte[] head = head(file);
        if (errors != null) {
            errors.checkSignature(head, head.length);
        }
        return hasLines(file, head) ? new JsonLines(file, piece) : new JsonSequence(file);
    }

    /** Whether each record is a line, so that the file can be cut anywhere. */
    static boolean hasLines(TextFile file) throws IOException {
        return hasLines(file, head(file));
    }

    private static byte[] head(TextFile file) throws IOException {
        try (InputStream content = file.content()) {
            return content.readNBytes(HEAD_BYTES);
        }
    }

    /**
     * Records are lines unless the file starts with an array of objects, with an object that goes on over several lines, or
     * with two on one line. A first line that is merely broken leaves the others readable.
     */
    private static boolean hasLines(TextFile file, byte[] head) {
        JsonCursor json = new JsonCursor().reset(head, JsonSequence.afterByteOrderMark(head), head.length);
        if (file.ends() != RecordEnds.LINES) {
            return true;
        } else if (json.take('[')) {
            return json.peek() != '{' && json.peek() != ']';
        } else if (json.peek() != '{') {
            return true;
        }
        int start = json.position();
        int next = RecordEnds.LINES.next(head, start, start, head.length);
        int lineEnd = next < 0 ? head.length : next;
        try {
            json.skip();
            return json.position() <= lineEnd && (json.peek() != '{' || json.position() >= lineEnd);
        } catch (JsonCursor.Malformed broken) {
            boolean goesOn = json.position() == head.length
                    || json.reset(head, start + 1, lineEnd).peek() == JsonCursor.END;
            return !goesOn || lineEnd == head.length || head[lineEnd] == '{';
        }
    }

    /** Moves to the next chunk, which may have no records, or returns false. */
    boolean nextChunk() throws IOException;

    /** Points a cursor at the chunk's next record, or returns false. It must be the cursor that read the last record. */
    boolean nextRecord(JsonCursor json);

    /** Where the current record starts in the chunk. */
    int start();

    int end();

    /** The place in the file's content of a position in the chunk. */
    long offset(int position);

    /** Whether the file ends in the current record, without a line end. */
    default boolean isUnfinished() {
        return false;
    }
}

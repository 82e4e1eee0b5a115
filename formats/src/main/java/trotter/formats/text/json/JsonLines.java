package trotter.formats.text.json;

import java.io.IOException;
import trotter.engine.text.JsonCursor;
import trotter.formats.format.FilePiece;
import trotter.formats.text.RecordChunks;
import trotter.formats.text.RecordEnds;
import trotter.formats.text.TextFile;

/** The lines of a file that has a record on each, less the blank ones. The parser finds where most of them end. */
final class JsonLines implements JsonRecords {
    private final TextFile file;
    private final RecordChunks chunks;
    private final RecordEnds ends;

    /** Whether a record's end must be found first: it is no line end, or the record may be too long. */
    private boolean measures;

    /** Where the current record starts, or -1 before a chunk's first. */
    private int start;

    JsonLines(TextFile file, FilePiece piece) throws IOException {
        this.file = file;
        this.ends = file.ends();
        this.chunks = file.chunks(piece);
    }

    @Override
    public boolean nextChunk() throws IOException {
        try {
            if (!chunks.next()) {
                return false;
            }
        } catch (RecordChunks.TooLong tooLong) {
            throw file.tooLong(tooLong.offset());
        }
        measures = ends != RecordEnds.LINES || chunks.to() - chunks.from() > file.recordLimit();
        start = -1;
        return true;
    }

    @Override
    public boolean nextRecord(JsonCursor json) {
        do {
            start = start < 0 ? chunks.from() : after(json.position());
            if (start == chunks.to()) {
                return false;
            } else if (!measures) {
                json.resetToLine(chunks.data(), start, chunks.to());
            } else if (end() - start > file.recordLimit()) {
                throw file.tooLong(offset(start));
            } else {
                json.reset(chunks.data(), start, end());
            }
        } while (json.peek() == JsonCursor.END);
        return true;
    }

    /** Where the next record starts, given a position in the current one. */
    private int after(int position) {
        int next = ends.next(chunks.data(), start, position, chunks.to());
        return next < 0 ? chunks.to() : next;
    }

    @Override
    public int start() {
        return start;
    }

    @Override
    public int end() {
        byte[] data = chunks.data();
        if (ends instanceof RecordEnds.Custom custom) {
            int next = custom.next(data, start, start, chunks.to());
            return next < 0 ? chunks.to() : next - custom.terminator().length;
        }
        int end = start;
        while (end < chunks.to() && data[end] != '\n' && data[end] != '\r') {
            end++;
        }
        return end;
    }

    @Override
    public long offset(int position) {
        return chunks.offset(position);
    }

    @Override
    public boolean isUnfinished() {
        return chunks.lacksLineEnd(end());
    }

    @Override
    public void close() throws IOException {
        chunks.close();
    }
}

package trotter.formats.text.json;

import java.io.IOException;
import trotter.formats.format.FilePiece;
import trotter.formats.text.FieldIndex;
import trotter.formats.text.RecordChunks;
import trotter.formats.text.TextFile;

/** The lines of a file that has a record on each, less the blank ones. */
final class JsonLines implements JsonRecords {
    private final TextFile file;
    private final RecordChunks chunks;
    private final FieldIndex lines;

    JsonLines(TextFile file, FilePiece piece) throws IOException {
        this.file = file;
        this.lines = file.newIndex();
        this.chunks = file.chunks(piece);
    }

    @Override
    public boolean next() throws IOException {
        try {
            if (!chunks.next()) {
                return false;
            }
        } catch (RecordChunks.TooLong tooLong) {
            throw file.tooLong(tooLong.offset());
        }
        lines.scan(chunks);
        boolean anyBlank = false;
        for (int line = 0; line < lines.rows(); line++) {
            if (lines.length(line) > file.recordLimit()) {
                throw file.tooLong(lines.offset(line));
            }
            anyBlank |= lines.isBlankLine(line);
        }
        if (anyBlank) {
            lines.dropBlankLines(0);
        }
        return true;
    }

    @Override
    public byte[] data() {
        return lines.data;
    }

    @Override
    public int count() {
        return lines.rows();
    }

    @Override
    public int start(int record) {
        return lines.start(record);
    }

    @Override
    public int end(int record) {
        return lines.start(record) + lines.length(record);
    }

    @Override
    public long offset(int position) {
        return lines.offsetOf(position);
    }

    @Override
    public boolean isUnfinished(int record) {
        return chunks.lacksLineEnd(end(record));
    }

    @Override
    public void close() throws IOException {
        chunks.close();
    }
}

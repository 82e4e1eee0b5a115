package trotter.formats.text;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.language.plan.Load;

/** Takes the records of one piece of a text file a batch at a time, and leaves their meaning to a subclass. */
public abstract class RecordReader implements FileLoader.PieceReader {
    private static final int BATCH_BYTES = 1 << 20;

    protected final TextFile file;
    protected final FieldIndex index;
    protected final DataErrors errors;
    private final RecordChunks chunks;
    private final int batchRows;
    private boolean atFileStart;
    private int row;

    protected RecordReader(TextFile file, FilePiece piece, Load load, TaskContext task) throws IOException {
        this.file = file;
        this.index = file.newIndex();
        this.errors = new DataErrors(file, load.id(), load.label().span(), task.warnings());
        this.batchRows = task.batchRows();
        this.atFileStart = piece.start() == 0;
        this.chunks = file.chunks(piece);
    }

    /** Looks at the first records of the file before any is read. */
    protected void inspect(RecordSample sample) {}

    /** Looks at each chunk once it is indexed, and may drop rows from the first that is data on. */
    protected void inspectChunk(int firstRow) {}

    /** Some rows of the index, from the first on: all of them, or fewer if they are too wide for one batch. */
    protected abstract Batch rows(int from, int to) throws IOException;

    /** Whether the file ends in this row of the index, without a line end. */
    protected final boolean isUnfinished(int indexed) {
        return chunks.lacksLineEnd(index.start(indexed) + index.length(indexed));
    }

    /** Whether the index holds the file's last records. */
    protected final boolean atFileEnd() {
        return chunks.isLast();
    }

    @Override
    public final @Nullable Batch next() throws IOException {
        while (row >= index.rows()) {
            if (!nextChunk()) {
                return null;
            }
        }
        int to = Math.min(index.rows(), row + batchRows);
        while (to > row + 1 && index.start(to) - index.start(row) > BATCH_BYTES) {
            to = row + (to - row) / 2;
        }
        Batch rows = rows(row, to);
        row += rows.size();
        return rows;
    }

    private boolean nextChunk() throws IOException {
        try {
            if (!chunks.next()) {
                return false;
            }
        } catch (RecordChunks.TooLong tooLong) {
            throw file.tooLong(tooLong.offset());
        }
        row = 0;
        if (atFileStart) {
            atFileStart = false;
            row = file.dialect().header() ? 1 : 0;
            RecordSample sample = new RecordSample(file, chunks);
            sample.checkSignature(errors);
            inspect(sample);
        }
        index.scan(chunks);
        for (int i = 0; chunks.to() - chunks.from() > file.recordLimit() && i < index.rows(); i++) {
            if (index.length(i) > file.recordLimit()) {
                throw file.tooLong(index.offset(i));
            }
        }
        inspectChunk(row);
        return true;
    }

    @Override
    public final void close() throws IOException {
        chunks.close();
    }
}

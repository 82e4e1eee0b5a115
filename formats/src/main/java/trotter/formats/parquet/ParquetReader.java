package trotter.formats.parquet;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.FileWindow;
import trotter.formats.typed.TypedReader;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.Schema;

/** The rows that belong to a piece of a Parquet file. */
final class ParquetReader implements TypedReader {
    private final FilePiece piece;
    private final Footer footer;
    private final BufferPool buffers;
    private final FileWindow window;
    private @Nullable Cursor cursor;

    ParquetReader(FilePiece piece, FooterCache footers, BufferPool buffers) throws IOException {
        this.piece = piece;
        this.buffers = buffers;
        window = new FileWindow(piece.file(), buffers);
        try {
            footer = footers.of(piece.file(), window);
        } catch (IOException | RuntimeException failure) {
            window.close();
            throw failure;
        }
    }

    static ScriptException unsupported(DataFile file, String feature) {
        return Diagnostic.error("'" + file + "' uses " + feature + ", which ParquetLoader does not support", null)
                .exception();
    }

    @Override
    public Schema schema() {
        return footer.layout().schema();
    }

    @Override
    public void start(FileScan scan) throws IOException {
        if (footer.hasEncryptedColumns()) {
            throw unsupported(piece.file(), "encryption");
        }

        cursor = new Cursor(scan);
    }

    @Override
    public @Nullable Batch next() throws IOException {
        return Objects.requireNonNull(cursor).next();
    }

    @Override
    public List<Part> parts() throws IOException {
        // Page indexes are left unread, as each is a read of its own.
        RowSelector selector = new RowSelector(piece, footer, Objects.requireNonNull(cursor).scan, window, false);
        List<Part> parts = new ArrayList<>();
        for (Footer.Placed group : footer.groups()) {
            if (!selector.select(group).isEmpty()) {
                parts.add(new Part(
                        new FilePiece(piece.file(), group.start(), piece.end()),
                        group.group().rows()));
            }
        }
        return parts;
    }

    @Override
    public void close() throws IOException {
        if (cursor != null) {
            cursor.columns.release();
        }
        window.close();
    }

    private final class Cursor {
        private final FileScan scan;

        private final RecordAssembler columns;
        private final RowSelector selector;
        private final Iterator<Footer.Placed> groups;
        private final Deque<RowSelector.RowRange> ranges = new ArrayDeque<>();
        private long row;
        private long end;

        Cursor(FileScan scan) throws IOException {
            this.scan = scan;

            columns = new RecordAssembler(footer.layout(), scan, window, buffers);
            selector = new RowSelector(piece, footer, scan, window, columns.isFlat());
            groups = footer.groups().iterator();
        }

        @Nullable
        Batch next() throws IOException {
            if (row == end) {
                while (ranges.isEmpty() && groups.hasNext()) {
                    ranges.addAll(selector.select(groups.next()));
                }
                RowSelector.RowRange range = ranges.poll();
                if (range == null) {
                    return null;
                }
                columns.start(range.columns(), range.groupRows(), range.from());
                row = range.from();
                end = range.to();
            }
            int count = columns.batchRows(row, end - row);
            row += count;
            return columns.read(row - count, count);
        }
    }
}

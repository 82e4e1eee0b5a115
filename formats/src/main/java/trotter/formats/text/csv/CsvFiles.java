package trotter.formats.text.csv;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.file.DataFile;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.formats.text.Delimiter;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/** The input of {@link Csv}. Each file has a layout of its own. */
final class CsvFiles extends FileLoader {
    private static final long serialVersionUID = 1;

    private final CsvOptions options;
    private final @Nullable CsvTable table;
    private final Settings settings;

    /** The layouts of the files that are read in several pieces. */
    private final ConcurrentHashMap<String, CsvLayout> layouts = new ConcurrentHashMap<>();

    /** @param table null if the first files have none */
    CsvFiles(List<DataFile> files, CsvOptions options, @Nullable CsvTable table, Settings settings) {
        super(files);
        this.options = options;
        this.table = table;
        this.settings = settings;
    }

    private @Nullable CsvLayout layout(DataFile file, boolean keeps) {
        CsvLayout layout = layouts.get(file.place().uri());
        layout = layout == null ? LayoutDetector.detect(file, options, settings) : layout;
        if (layout != null && keeps) {
            layouts.put(file.place().uri(), layout);
        }
        return layout;
    }

    @Override
    protected List<FilePiece> pieces(DataFile file, long targetBytes) throws IOException {
        CsvLayout layout = file.bytes() > targetBytes ? layout(file, true) : null;
        return layout == null
                ? FilePiece.cut(file, Math.max(1, file.bytes()))
                : options.open(file, layout.delimiter(), settings).pieces(targetBytes);
    }

    @Override
    protected boolean startsAnywhere(DataFile file) {
        return options.open(file, Delimiter.COMMA, settings).startsAnywhere();
    }

    @Override
    protected PieceReader open(FilePiece piece, Load load, TaskContext task) throws IOException {
        DataFile file = piece.file();
        // These few bytes are not counted as input, nor worth decompressing on several cores.
        CsvLayout layout = layout(
                new DataFile(file.place(), file.bytes(), file.version(), file.stored(), null, null),
                piece.end() - piece.start() < file.bytes());
        if (layout == null) {
            return new NoRows();
        } else if (table == null) {
            throw Diagnostic.error("'" + file + "' has a table, but the input had none when this LOAD was made", null)
                    .withLabel("LOAD it again")
                    .exception();
        }
        return new CsvReader(
                options.open(file, layout.delimiter(), settings), piece, options, table, layout, load, task);
    }

    private static final class NoRows implements PieceReader {
        @Override
        public @Nullable Batch next() {
            return null;
        }

        @Override
        public void close() {}
    }
}

package trotter.formats.text;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;

/** The input of PigStorage, TextLoader and the CSV loaders. */
final class DelimitedLoader extends FileLoader {
    private static final long serialVersionUID = 1;

    private final Dialect dialect;
    private final Settings settings;
    private final @Nullable Header header;

    DelimitedLoader(List<DataFile> files, Dialect dialect, Settings settings) {
        super(files);
        this.dialect = dialect;
        this.settings = settings;
        Header first = null;
        // CSVExcelStorage skips whatever is there, as it does in Apache Pig.
        for (int i = 0;
                dialect.header() && !dialect.quoted() && files.size() > 1 && first == null && i < files.size();
                i++) {
            first = Header.of(files.get(i), dialect, settings);
        }
        this.header = first;
    }

    @Override
    protected List<FilePiece> pieces(DataFile file, long targetBytes) throws IOException {
        return new TextFile(file, dialect, settings).pieces(targetBytes);
    }

    @Override
    protected boolean startsAnywhere(DataFile file) {
        return new TextFile(file, dialect, settings).startsAnywhere();
    }

    @Override
    protected PieceReader open(FilePiece piece, Load load, TaskContext task) throws IOException {
        return new DelimitedReader(new TextFile(piece.file(), dialect, settings), piece, header, load, task);
    }
}

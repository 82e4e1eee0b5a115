package trotter.formats.text.delimited;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.formats.text.Dialect;
import trotter.formats.text.TextFile;
import trotter.formats.text.check.Header;
import trotter.formats.text.check.StoredSchemas;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;

/** The input of PigStorage, TextLoader and the CSV loaders. */
public final class DelimitedLoader extends FileLoader {
    private static final long serialVersionUID = 1;

    private final Dialect dialect;
    private final Settings settings;

    /** The first file's header, which that of every other must match. */
    private final @Nullable Header header;

    private final @Nullable StoredSchemas schemas;

    /** Whether the types of a LOAD without AS come from the first rows. */
    private final boolean infersTypes;

    public DelimitedLoader(List<DataFile> files, Dialect dialect, Settings settings) {
        this(files, dialect, settings, null, false);
    }

    public DelimitedLoader(
            List<DataFile> files,
            Dialect dialect,
            Settings settings,
            @Nullable StoredSchemas schemas,
            boolean infersTypes) {
        super(files);
        this.dialect = dialect;
        this.settings = settings;
        this.header = dialect.header() && files.size() > 1 ? Header.of(files, dialect, settings) : null;
        this.schemas = schemas;
        this.infersTypes = infersTypes;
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
        TextFile file = new TextFile(piece.file(), dialect, settings);
        return new DelimitedReader(file, piece, header, schemas, infersTypes && !load.declared(), load, task);
    }
}

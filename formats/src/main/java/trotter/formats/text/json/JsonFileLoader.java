package trotter.formats.text.json;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Loader;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Dialect;
import trotter.formats.text.FieldsRead;
import trotter.formats.text.TextFile;
import trotter.formats.text.check.StoredSchemas;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;

/** The input of JsonLoader. */
final class JsonFileLoader extends FileLoader {
    private static final long serialVersionUID = 1;

    private final transient List<DataFile> files;
    private final transient Function<Load, JsonMapping> decide;
    private final @Nullable JsonMapping mapping;
    private final @Nullable StoredSchemas stored;
    private final Dialect dialect;
    private final Settings settings;

    /** @param mapping null until {@link #pushDown} has decided it */
    JsonFileLoader(
            List<DataFile> files,
            Function<Load, JsonMapping> decide,
            @Nullable JsonMapping mapping,
            @Nullable StoredSchemas stored,
            Dialect dialect,
            Settings settings) {
        super(files);
        this.files = files;
        this.decide = decide;
        this.mapping = mapping;
        this.stored = stored;
        this.dialect = dialect;
        this.settings = settings;
    }

    @Override
    public Loader pushDown(Load load) {
        return new JsonFileLoader(
                files, decide, mapping == null ? decide.apply(load) : mapping, stored, dialect, settings);
    }

    @Override
    protected List<FilePiece> pieces(DataFile file, long targetBytes) throws IOException {
        TextFile text = new TextFile(file, dialect, settings);
        List<FilePiece> pieces = text.pieces(targetBytes);
        return pieces.size() < 2 || JsonRecords.hasLines(text) ? pieces : List.of(FilePiece.whole(file));
    }

    @Override
    protected boolean startsAnywhere(DataFile file) {
        TextFile text = new TextFile(file, dialect, settings);
        try {
            return text.startsAnywhere() && JsonRecords.hasLines(text);
        } catch (IOException reportedWhenRead) {
            return false;
        }
    }

    @Override
    protected PieceReader open(FilePiece piece, Load load, TaskContext task) throws IOException {
        JsonMapping decided = Objects.requireNonNull(mapping);
        TextFile file = new TextFile(piece.file(), dialect, settings);
        DataErrors errors = new DataErrors(file, load.id(), load.label().span(), task.warnings());
        if (stored != null && piece.start() == 0) {
            stored.check(piece.file(), new FieldsRead(decided.members(), load.requiredColumns(), 0), errors);
        }
        return new JsonReader(piece, decided, load, task, errors);
    }
}

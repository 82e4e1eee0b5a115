package trotter.formats.typed;

import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.io.Sample;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.formats.file.DataFile;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.formats.format.LoadSchemas;
import trotter.language.plan.Load;
import trotter.language.type.FileType;
import trotter.language.type.Schema;

/** Brings the rows of each file to the schema of the whole input, and then to that of the LOAD. */
final class TypedLoader extends FileLoader {
    private static final long serialVersionUID = 1;
    private final TypedFormat format;
    private final Schema stored;

    TypedLoader(TypedFormat format, List<DataFile> files, Schema stored) {
        super(files);
        this.format = format;
        this.stored = stored;
    }

    @Override
    protected List<FilePiece> pieces(DataFile file, long targetBytes) {
        return FilePiece.cut(file, targetBytes);
    }

    @Override
    protected int expansion(DataFile file) {
        return PACKED_EXPANSION;
    }

    @Override
    protected Reader open(FilePiece piece, Load load, TaskContext task) {
        try {
            return new Reader(format.open(piece), piece.file(), load, task.forScan(load.scan()));
        } catch (IOException | RuntimeException failure) {
            throw format.explain(piece.file(), failure);
        }
    }

    @Override
    public boolean usesPredicates() {
        return true;
    }

    @Override
    public @Nullable Sample sampleColumns(List<DataFile> files, Load load, int places, TaskContext task) {
        return ColumnSampler.sample(files, piece -> open(piece, load, task), places);
    }

    final class Reader implements PieceReader {
        private final TypedReader source;
        private final DataFile file;
        private final Load load;
        private final TaskContext task;
        private final Casts casts;
        private final FieldCast[] fieldCasts;
        private @Nullable UnaryOperator<Batch> arrangement;

        Reader(TypedReader source, DataFile file, Load load, TaskContext task) {
            this.source = source;
            this.file = file;
            this.load = load;
            this.task = task;
            this.casts = new Casts(task, load.label().span(), "in '" + file + "'");
            fieldCasts = new FieldCast[load.schema().size()];
            for (int i = 0; i < fieldCasts.length; i++) {
                fieldCasts[i] = new FieldCast(stored.typeAt(i), load.schema().typeAt(i), casts);
            }
        }

        @Override
        public @Nullable Batch next() {
            try {
                if (arrangement == null) {
                    arrangement = start();
                }
                Batch rows = source.next();
                return rows == null ? null : declared(arrangement.apply(rows));
            } catch (IOException | RuntimeException failure) {
                throw format.explain(file, failure);
            }
        }

        private Batch declared(Batch rows) {
            if (!load.schema().known()) {
                return rows;
            }
            Vector[] columns = new Vector[fieldCasts.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = fieldCasts[i].apply(rows.encoded(i));
            }
            return Batch.of(rows.size(), columns);
        }

        private UnaryOperator<Batch> start() throws IOException {
            // The input may not have existed when the AS clause was first checked.
            Schema loaded = LoadSchemas.merge(stored, load.schema(), format.origin());
            ColumnMapping fields = new ColumnMapping(FileType.without(format.named(source.schema())), stored, casts);
            source.start(new FileScan(
                    fields.requiredColumns(load.requiredColumns()),
                    new StatisticsFilter(load.predicates(), fields.unchangedColumns(loaded)),
                    casts,
                    task,
                    load.label().span(),
                    file,
                    format));
            return fields;
        }

        @Nullable
        List<TypedReader.Part> parts() {
            try {
                arrangement = start();
                return source.parts();
            } catch (IOException | RuntimeException failure) {
                throw format.explain(file, failure);
            }
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}

package trotter.formats.binary;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;
import trotter.formats.file.DataFile;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.language.plan.Load;
import trotter.language.source.Diagnostic;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Schema;
import trotter.language.value.Tuple;

/** The input of BinStorage. */
final class BinaryLoader extends FileLoader {
    private static final long serialVersionUID = 1;
    private static final int BATCH_BYTES = 1 << 20;

    private final Caster caster;

    BinaryLoader(List<DataFile> files, Caster caster) {
        super(files);
        this.caster = caster;
    }

    @Override
    protected List<FilePiece> pieces(DataFile file, long targetBytes) {
        return file.bytes() == 0 ? List.of() : List.of(FilePiece.whole(file));
    }

    @Override
    protected PieceReader open(FilePiece piece, Load load, TaskContext task) throws IOException {
        return new BinaryPieceReader(piece.file(), load, task);
    }

    private final class BinaryPieceReader implements PieceReader {
        private final DataFile file;
        private final Load load;
        private final TaskContext task;
        private final Casts casts;
        private final BinaryReader rows;

        /** Without AS the schema only describes the first row, and the others are taken as they are. */
        private final boolean declared;

        BinaryPieceReader(DataFile file, Load load, TaskContext task) throws IOException {
            this.file = file;
            this.load = load;
            this.task = task;
            this.casts = new Casts(task, load.label().span(), "in " + file);
            this.declared = load.schema().fields().stream().anyMatch(field -> field.name() != null);
            this.rows = new BinaryReader(file, task.settings());
        }

        @Override
        public @Nullable Batch next() throws IOException {
            BatchBuilder builder = new BatchBuilder();
            int batchRows = task.batchRows();
            long end = rows.position() + BATCH_BYTES;
            int widest = 0;
            for (Tuple row;
                    builder.size() < batchRows
                            && rows.position() + (long) widest * builder.size() < end
                            && (row = rows.next()) != null; ) {
                builder.add(row);
                widest = Math.max(widest, row.size());
            }
            return builder.size() == 0 ? null : conform(builder.build());
        }

        private Batch conform(Batch stored) {
            Schema schema = load.schema();
            if (!schema.known()) {
                return stored;
            } else if (declared) {
                Vector[] columns = new Vector[schema.size()];
                for (int i = 0; i < columns.length; i++) {
                    columns[i] = load.requiredColumns().includes(i)
                            ? casts.cast(stored.column(i), new ByteArrayType(caster), schema.typeAt(i))
                            : new NullVector(stored.size());
                }
                return Batch.of(stored.size(), columns);
            } else if (stored.columnCount() > schema.size()
                    && load.requiredColumns().whole()) {
                task.warnings()
                        .report(
                                Check.DELIMITER,
                                "load " + load.id() + " width",
                                1,
                                () -> Diagnostic.warning(
                                                "a row of '" + file + "' has " + stored.columnCount()
                                                        + " fields, so it would be cut to the first row's "
                                                        + schema.size(),
                                                load.label().span())
                                        .withNote("name all the fields with AS"));
            }
            return stored.withWidth(schema.size());
        }

        @Override
        public void close() throws IOException {
            rows.close();
        }
    }
}

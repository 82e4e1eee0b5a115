package trotter.formats.binary;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;
import trotter.formats.file.DataFile;
import trotter.formats.file.ReadAhead;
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
    private static final int BATCH_VALUES = 1 << 17;

    /** About what the rows that are cut at a time take as vectors. */
    private static final int CHUNK_BYTES = 1 << 19;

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
        private final ReadAhead<List<Batch>> chunks;
        private Iterator<Batch> batches = Collections.emptyIterator();

        /** Without AS the schema only describes the first row, and the others are taken as they are. */
        private final boolean declared;

        BinaryPieceReader(DataFile file, Load load, TaskContext task) throws IOException {
            this.file = file;
            this.load = load;
            this.task = task;
            this.casts = new Casts(task, load.label().span(), "in " + file);
            this.declared = load.schema().fields().stream().anyMatch(field -> field.name() != null);
            this.rows = new BinaryReader(file, task.settings());
            this.chunks = new ReadAhead<>(this::cut, task.spiller(), Integer.MAX_VALUE, CHUNK_BYTES);
        }

        @Override
        public @Nullable Batch next() throws IOException {
            if (!batches.hasNext()) {
                List<Batch> chunk = chunks.next();
                if (chunk == null) {
                    return null;
                }
                batches = chunk.iterator();
            }
            return conform(batches.next());
        }

        private @Nullable Callable<List<Batch>> cut() throws IOException {
            BinaryReader some = rows.cut(task.batchRows());
            if (some != null) {
                return () -> decode(some);
            }
            Tuple row = rows.next();
            if (row == null) {
                return null;
            }
            BatchBuilder alone = new BatchBuilder();
            alone.add(row);
            return () -> List.of(alone.build());
        }

        /** A wide row ends its batch early, since every row there takes room for all its fields. */
        private static List<Batch> decode(BinaryReader some) throws IOException {
            List<Batch> decoded = new ArrayList<>();
            for (Tuple row = some.next(); row != null; ) {
                BatchBuilder builder = new BatchBuilder();
                for (long widest = 0;
                        row != null && Math.max(widest, row.size()) * builder.size() < BATCH_VALUES;
                        row = some.next()) {
                    builder.add(row);
                    widest = Math.max(widest, row.size());
                }
                decoded.add(builder.build());
            }
            return decoded;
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
            chunks.close();
            rows.close();
        }
    }
}

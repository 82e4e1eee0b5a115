package trotter.formats.parquet;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import trotter.engine.io.BatchWriter;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.Destination;
import trotter.formats.format.FilePiece;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadFormat;
import trotter.formats.parquet.write.ParquetPartWriter;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.FieldRenaming;
import trotter.formats.typed.TypedFormat;
import trotter.formats.typed.TypedReader;
import trotter.language.type.Schema;

/** ParquetLoader and ParquetStorer. Pages are decoded straight into vectors, with no Hadoop class. */
public final class ParquetFormat extends TypedFormat {
    private static final long serialVersionUID = 1;
    private final Schema requested;
    private final boolean byPosition;

    private transient FooterCache footers = new FooterCache(Map.of());
    private transient BufferPool buffers = new BufferPool();

    public ParquetFormat(List<String> arguments, Function<String, Schema> schemaParser) {
        super("Parquet");
        FormatArguments.atMost(2, arguments, "ParquetLoader('name, age:long'), to pick fields by name");
        byPosition = arguments.size() == 2 && Boolean.parseBoolean(arguments.get(1));
        requested = arguments.isEmpty() || arguments.get(0).isBlank()
                ? Schema.UNKNOWN
                : schemaParser.apply(arguments.get(0));
    }

    private ParquetFormat(ParquetFormat other, Schema requested) {
        super("Parquet");
        this.requested = requested;
        byPosition = other.byPosition;
        footers = other.footers;
    }

    @Override
    public boolean readsPartitions(InputFiles input, Schema declared) {
        return true;
    }

    @Override
    public LoadFormat picking(Schema fields) {
        return new ParquetFormat(this, fields);
    }

    @Override
    public Schema picked() {
        return requested;
    }

    @Override
    protected Schema named(Schema ofFile) {
        return byPosition ? FieldRenaming.byPosition(ofFile, requested) : ofFile;
    }

    @Override
    protected Schema schemaOf(DataFile file) throws IOException {
        return footers.of(file).layout().schema();
    }

    @Override
    protected Schema schemaOfValues(DataFile file) throws IOException {
        return footers.of(file).schemaOfValues();
    }

    @Override
    protected TypedReader open(FilePiece piece) throws IOException {
        return new ParquetReader(piece, footers, buffers);
    }

    @Override
    public BatchWriter open(Destination destination, String part, TaskContext task) {
        return ParquetPartWriter.open(destination, part, buffers, task);
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(footers.encoded());
    }

    @SuppressWarnings("unchecked")
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        footers = new FooterCache((Map<String, Footer.Encoded>) in.readObject());
        buffers = new BufferPool();
    }
}

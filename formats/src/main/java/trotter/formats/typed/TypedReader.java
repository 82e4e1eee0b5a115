package trotter.formats.typed;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** An open piece of a file that carries its schema. */
public interface TypedReader extends Closeable {
    /** The type of a field that can only be null. It yields to the type that another file has, and else is bytearray. */
    Type ONLY_NULLS = new ByteArrayType(new Caster.Limited(Set.of(), "the file declares that they are all null"));

    /** Reads the start of a file from a channel, which the result then owns. */
    interface Opener {
        TypedReader open(SeekableByteChannel channel) throws IOException;
    }

    /** Leaves no channel open if the file turns out unreadable. */
    static TypedReader open(DataFile file, Opener opener) throws IOException {
        SeekableByteChannel channel = file.open();
        try {
            return opener.open(channel);
        } catch (IOException | RuntimeException failure) {
            channel.close();
            throw failure;
        }
    }

    Schema schema();
    /** Called once, before any rows are read. */
    void start(FileScan scan) throws IOException;
    /** A row group or stripe, and a piece of the file that reads it from its start. */
    record Part(FilePiece piece, long rows) {}

    /** In place of reading rows: the parts that the scan cannot skip. Null unless the file stores each column apart. */
    default @Nullable List<Part> parts() throws IOException {
        return null;
    }

    /** At least one row in the file's own schema, with nulls for what is not needed; or null at the end. */
    @Nullable
    Batch next() throws IOException;
}

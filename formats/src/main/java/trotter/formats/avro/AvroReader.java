package trotter.formats.avro;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Objects;
import java.util.function.Function;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.AvroTypeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.formats.format.FilePiece;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.SparkCalendar;
import trotter.formats.typed.TypedReader;
import trotter.language.source.Diagnostic;

/** Reads the blocks of an Avro file whose sync markers lie in one piece of it. */
final class AvroReader implements TypedReader {

    private final FilePiece piece;
    private final RecordColumns columns = new RecordColumns();
    private final DataFileReader<RecordColumns> reader;
    private final SchemaResolution resolution;
    private final boolean skipsDamage;
    private @Nullable FileScan scan;
    private boolean damaged;

    private AvroReader(
            FilePiece piece,
            SeekableByteChannel channel,
            boolean skipsDamage,
            Function<Schema, SchemaResolution> resolve)
            throws IOException {
        this.piece = piece;
        this.skipsDamage = skipsDamage;
        reader = new DataFileReader<>(new ChannelInput(channel, piece.file().bytes()), columns);
        resolution = resolve.apply(reader.getSchema());
    }

    /**
     * @param skipsDamage whether a damaged block only ends the piece, with a warning
     * @param resolve is given the file's own schema
     */
    static TypedReader open(FilePiece piece, boolean skipsDamage, Function<Schema, SchemaResolution> resolve)
            throws IOException {
        return TypedReader.open(piece.file(), channel -> new AvroReader(piece, channel, skipsDamage, resolve));
    }

    @Override
    public trotter.language.type.Schema schema() {
        return resolution.rows();
    }

    @Override
    public void start(FileScan scan) throws IOException {
        if ("xz".equals(reader.getMetaString("avro.codec"))) {
            throw Diagnostic.error(
                            "'" + piece.file() + "' uses xz compression, which AvroStorage does not support", null)
                    .exception();
        }
        this.scan = scan;
        columns.start(resolution, new AvroValueDecoder(scan, SparkCalendar.of(reader::getMetaString)), scan);
        if (piece.start() > 0) {
            reader.sync(piece.start());
        }
    }

    @Override
    public @Nullable Batch next() throws IOException {
        FileScan asked = Objects.requireNonNull(scan);
        int batchRows = asked.task().batchRows();
        long batchBytes = asked.batchBytes();
        try {
            while (!damaged && columns.size() < batchRows && columns.bytes() < batchBytes && hasNext()) {
                reader.next(columns);
            }
        } catch (AvroTypeException mismatch) {
            throw Diagnostic.error("'" + piece.file() + "' cannot be read with the given Avro schema", null)
                    .withNote(String.valueOf(mismatch.getMessage()))
                    .exception();
        } catch (StackOverflowError overflow) {
            throw new IOException("a record is nested too deeply", overflow);
        } catch (IOException | AvroRuntimeException damage) {
            if (!skipsDamage) {
                throw damage;
            }
            damaged = true;
            asked.task()
                    .warnings()
                    .warn(
                            asked.span() + " damaged",
                            1,
                            () -> Diagnostic.warning(
                                            "'" + piece.file()
                                                    + "' is cut short or corrupt, and some of its rows are skipped",
                                            asked.span())
                                    .withNote("to stop instead, leave out 'ignore_bad_files'"));
        }
        return columns.size() == 0 ? null : resolution.cast(columns.take(), asked.casts());
    }

    /** The library takes a cut block for the end of the file. */
    private boolean hasNext() throws IOException {
        if (reader.pastSync(piece.end())) {
            return false;
        }
        if (!reader.hasNext()) {
            throw new EOFException("its last block is not whole");
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private record ChannelInput(SeekableByteChannel channel, long length) implements SeekableInput {
        @Override
        public void seek(long position) throws IOException {
            channel.position(position);
        }

        @Override
        public long tell() throws IOException {
            return channel.position();
        }

        @Override
        public int read(byte[] target, int from, int count) throws IOException {
            return channel.read(ByteBuffer.wrap(target, from, count));
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}

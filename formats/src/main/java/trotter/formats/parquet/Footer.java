package trotter.formats.parquet;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import trotter.formats.file.DataFile;
import trotter.language.type.Schema;

/** A Parquet file's metadata. It never changes, so threads share it. */
record Footer(DataFile file, FileMetaData metadata, SchemaReader layout) {
    /** A file ends with the footer's length and then PAR1, or PARE if the footer is encrypted. */
    private static final int TAIL_BYTES = 8;

    private static final int MAGIC = 0x31524150;
    private static final int ENCRYPTED_MAGIC = 0x45524150;

    static Footer read(DataFile file) throws IOException {
        try (SeekableByteChannel channel = file.open()) {
            long end = file.bytes() - TAIL_BYTES;
            ByteBuffer tail = ByteBuffer.wrap(
                            end < 0
                                    ? new byte[TAIL_BYTES]
                                    : new FileRange(channel, end, TAIL_BYTES).readNBytes(TAIL_BYTES))
                    .order(ByteOrder.LITTLE_ENDIAN);
            int length = tail.getInt();
            int magic = tail.getInt();
            if (magic == ENCRYPTED_MAGIC) {
                throw ParquetReader.unsupported(file, "encryption");
            }
            if (magic != MAGIC || length < 0 || length > end) {
                throw new IOException("it does not end with a Parquet footer");
            }
            FileMetaData metadata =
                    Util.readFileMetaData(new BufferedInputStream(new FileRange(channel, end - length, length)));
            return new Footer(file, metadata, new SchemaReader(metadata, column -> false));
        }
    }

    /** The schema, without the types of the columns whose statistics show only nulls. */
    Schema schemaOfValues() {
        return new SchemaReader(metadata, this::hasOnlyNulls).schema();
    }

    private boolean hasOnlyNulls(int column) {
        return metadata.getRow_groups().stream()
                .map(group -> group.getColumns().get(column).getMeta_data())
                .allMatch(chunk -> chunk.getNum_values() == 0
                        || (chunk.isSetStatistics() && chunk.getStatistics().getNull_count() == chunk.getNum_values()));
    }
}

package trotter.formats.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesReaderForDouble;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesReaderForFLBA;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesReaderForFloat;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesReaderForInteger;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesReaderForLong;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesReader;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesReader;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/** The encodings that few writers use by default, read by Parquet's own library. */
final class LibraryPageValues implements PageValues {
    private final Kind kind;
    private final ValuesReader reader;

    private LibraryPageValues(Kind kind, ValuesReader reader) {
        this.kind = kind;
        this.reader = reader;
    }
    /** Null if the encoding is unknown. */
    static @Nullable PageValues of(Encoding encoding, PrimitiveColumn primitive, int entries, ByteBuffer page)
            throws IOException {
        ValuesReader reader = switch (encoding) {
            case RLE -> new RunLengthBitPackingHybridValuesReader(1);
            case DELTA_BINARY_PACKED -> new DeltaBinaryPackingValuesReader();
            case DELTA_LENGTH_BYTE_ARRAY -> new DeltaLengthByteArrayValuesReader();
            case DELTA_BYTE_ARRAY -> new DeltaByteArrayReader();
            case BYTE_STREAM_SPLIT ->
                switch (primitive.storedKind()) {
                    case INT -> new ByteStreamSplitValuesReaderForInteger();
                    case LONG -> new ByteStreamSplitValuesReaderForLong();
                    case FLOAT -> new ByteStreamSplitValuesReaderForFloat();
                    case DOUBLE -> new ByteStreamSplitValuesReaderForDouble();
                    default -> new ByteStreamSplitValuesReaderForFLBA(primitive.width());
                };
            default -> null;
        };
        if (reader == null) {
            return null;
        }
        reader.initFromPage(entries, ByteBufferInputStream.wrap(page.slice()));
        return new LibraryPageValues(primitive.storedKind(), reader);
    }

    @Override
    public Vector next(int count) {
        if (kind == Kind.BYTEARRAY) {
            BytesBuilder values = new BytesBuilder(kind, count);
            for (int i = 0; i < count; i++) {
                ByteBuffer value = reader.readBytes().toByteBuffer();
                values.add(value.array(), value.arrayOffset() + value.position(), value.remaining());
            }
            return values.build();
        }
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = switch (kind) {
                case BOOLEAN -> reader.readBoolean() ? 1 : 0;
                case INT -> reader.readInteger();
                case LONG -> reader.readLong();
                case FLOAT -> Double.doubleToRawLongBits(reader.readFloat());
                default -> Double.doubleToRawLongBits(reader.readDouble());
            };
        }
        return new NumberVector(kind, count, values, null);
    }
}

package trotter.formats.parquet;

import java.io.EOFException;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Vector;
import trotter.formats.typed.BufferPool;
import trotter.language.type.Kind;

/** Opens the values of one column's pages, in any encoding. What it gives is valid until it is next called. */
final class ValueDecoder {
    private final PrimitiveColumn primitive;
    private final BufferPool buffers;
    private int[] bounds = {};

    /** The values of a page in another encoding, laid out plainly. */
    private byte[] decoded = BufferPool.NONE;

    ValueDecoder(PrimitiveColumn primitive, BufferPool buffers) {
        this.primitive = primitive;
        this.buffers = buffers;
    }

    /** The {@code count} values in a range of a page, or null if the encoding is not one for this column. */
    @Nullable
    PageValues open(Encoding encoding, byte[] page, int from, int end, int count, @Nullable Vector dictionary)
            throws IOException {
        Kind kind = primitive.storedKind();
        int width = primitive.width();
        return switch (encoding) {
            case PLAIN -> plain(page, from, end, count);
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> {
                if (dictionary == null) {
                    throw new IOException("a column lacks its dictionary");
                }
                yield new DictionaryIds(new RleDecoder(page, from + 1, end, page[from], count), dictionary);
            }
            case RLE -> kind == Kind.BOOLEAN ? booleans(page, from, end, count) : null;
            case DELTA_BINARY_PACKED -> {
                if (kind != Kind.INT && kind != Kind.LONG) {
                    yield null;
                }
                new DeltaDecoder(page, from, end).numbers(count, width, room(Math.multiplyExact(count, width)));
                yield new PlainNumbers(kind, decoded, 0);
            }
            case DELTA_LENGTH_BYTE_ARRAY ->
                kind == Kind.BYTEARRAY ? new DeltaDecoder(page, from, end).byteArrays(count, bounds(count)) : null;
            case DELTA_BYTE_ARRAY ->
                kind == Kind.BYTEARRAY ? new DeltaDecoder(page, from, end).incremental(count, bounds(count)) : null;
            case BYTE_STREAM_SPLIT -> width > 0 ? interleaved(page, from, end, count) : null;
            default -> null;
        };
    }

    PageValues plain(byte[] page, int from, int end, int count) throws IOException {
        Kind kind = primitive.storedKind();
        int width = primitive.width();
        requireBytes(
                kind == Kind.BOOLEAN ? (count + 7L) / 8 : (long) count * (width < 0 ? Integer.BYTES : width),
                end - from);
        if (kind != Kind.BYTEARRAY) {
            return new PlainNumbers(kind, page, from);
        }
        return width < 0
                ? PageBytes.prefixed(page, from, end, count, bounds(count))
                : PageBytes.fixed(page, from, width, count, bounds(count));
    }

    void release() {
        buffers.release(decoded);
        decoded = BufferPool.NONE;
    }

    private PageValues booleans(byte[] page, int from, int end, int count) throws IOException {
        int[] truths = bounds(count);
        new RleDecoder(page, from + Integer.BYTES, end, 1, count).read(0, count, truths);
        byte[] bits = room(count / 8 + 1);
        for (int i = 0; i < count; i++) {
            bits[i >>> 3] = (byte) (((i & 7) == 0 ? 0 : bits[i >>> 3]) | (truths[i] & 1) << (i & 7));
        }
        return new PlainNumbers(Kind.BOOLEAN, bits, 0);
    }

    /** The page has the first byte of every value, then the second of every value, and so on. */
    private PageValues interleaved(byte[] page, int from, int end, int count) throws IOException {
        int width = primitive.width();
        requireBytes((long) count * width, end - from);
        byte[] values = room(count * width);
        int stream = (end - from) / width;
        for (int place = 0; place < width; place++) {
            spread(page, from + place * stream, count, values, place, width);
        }
        return plain(values, 0, count * width, count);
    }

    private static void spread(byte[] page, int from, int count, byte[] values, int place, int width) {
        for (int i = 0; i < count; i++) {
            values[place + i * width] = page[from + i];
        }
    }

    private static void requireBytes(long needed, int there) throws IOException {
        if (needed < 0 || needed > there) {
            throw new EOFException("a page has too few values");
        }
    }

    private byte[] room(int size) {
        decoded = buffers.atLeast(size, decoded);
        return decoded;
    }

    private int[] bounds(int count) {
        bounds = bounds.length > count ? bounds : new int[Math.addExact(count, count / 16 + 1)];
        return bounds;
    }
}

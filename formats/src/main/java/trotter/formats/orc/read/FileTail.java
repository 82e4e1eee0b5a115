package trotter.formats.orc.read;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.formats.compression.BlockCodec;
import trotter.formats.file.DataFile;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.FileWindow;

/**
 * The end of a file. That is the statistics of the stripes, the footer, the postscript, and a byte with the length of the
 * postscript, which says how the rest is compressed.
 */
final class FileTail {
    /** A stripe is its streams, and then its own footer. */
    record StripePlace(long start, long footerStart, long footerBytes, long rows) {}

    /** The same mark as {@link OrcReader#MOMENTS} in the files of format version 1, whose writer's zone is always UTC. */
    private static final String UTC_MOMENTS = "trotter.timestamps.utc";

    private static final String MAGIC = "ORC";
    private static final int USUAL_BYTES = 16 << 10;

    /** The version of the format in which a decimal of up to 18 digits is stored as a long is. */
    private static final List<Long> BEFORE_VERSION_2 = List.of(1L, 9999L);

    private static final List<BlockCodec> CODECS = List.of(
            BlockCodec.DEFLATE, BlockCodec.SNAPPY, BlockCodec.LZO, BlockCodec.LZ4, BlockCodec.ZSTD, BlockCodec.BROTLI);

    private final FileWindow window;
    private final BufferPool buffers;
    private final ProtoMessage postscript;
    private final @Nullable BlockCodec codec;
    private final int chunkBytes;
    private final long footerStart;
    private final ProtoMessage footer;
    private final OrcType root;
    private final List<StripePlace> stripes = new ArrayList<>();
    private final List<ProtoMessage> statistics;
    private long rows;

    FileTail(DataFile file, FileWindow window, BufferPool buffers) throws IOException {
        this.window = window;
        this.buffers = buffers;
        int count = (int) Math.min(file.bytes(), USUAL_BYTES);
        int last = window.read(file.bytes() - count, count) + count - 1;
        int length = window.data()[last] & 0xFF;
        if (length <= MAGIC.length() || length >= count) {
            throw new IOException("it has no postscript");
        }
        byte[] stored = Arrays.copyOfRange(window.data(), last - length, last);
        // Hive 0.11 marked only the start of a file.
        if (!isMagic(file.bytes() - 1 - MAGIC.length()) && !isMagic(0)) {
            throw new IOException("it has no postscript");
        }
        postscript = new ProtoMessage(stored);
        List<Long> version = postscript.numbers(4);
        if (!version.isEmpty()
                && !List.of(List.of(0L, 11L), List.of(0L, 12L), BEFORE_VERSION_2)
                        .contains(version)) {
            throw new IOException("it has the unknown version " + version);
        }
        long kind = postscript.number(2);
        long size = kind == 0 ? 0 : postscript.number(3, 256 << 10);
        if (kind < 0 || kind > CODECS.size() || size < 0 || size >= 1 << 23) {
            throw new IOException("it has an unknown compression");
        }
        codec = kind == 0 ? null : CODECS.get((int) kind - 1);
        chunkBytes = (int) size;
        footerStart = file.bytes() - 1 - length - postscript.number(1);
        footer = message(footerStart, postscript.number(1));
        statistics = footer.messages(7);
        boolean moments = false;
        for (ProtoMessage item : footer.messages(5)) {
            moments |= item.text(1).equals(OrcReader.MOMENTS) || item.text(1).equals(UTC_MOMENTS);
        }
        root = OrcType.root(footer.messages(4), moments);
        if (root.category() != OrcType.Category.STRUCT) {
            throw new IOException("its rows are not structs");
        }
        readStripes();
    }

    private boolean isMagic(long position) throws IOException {
        int at = window.read(position, MAGIC.length());
        return new String(window.data(), at, MAGIC.length(), StandardCharsets.ISO_8859_1).equals(MAGIC);
    }

    private void readStripes() throws IOException {
        for (ProtoMessage stripe : footer.messages(3)) {
            long start = stripe.number(1);
            StripePlace place = new StripePlace(
                    start, start + stripe.number(2) + stripe.number(3), stripe.number(4), stripe.number(5));
            if (start < 0 || start > place.footerStart || place.footerStart > footerStart || place.rows < 0) {
                throw new IOException("a stripe lies outside it");
            }
            stripes.add(place);
            rows += place.rows;
        }
        // Some writers get the total wrong. The statistics show whether the total or a stripe's count is the wrong one.
        if (rows != footer.number(6, rows)
                && (rows == 0 || rows != statistics(0).number(1))) {
            throw new IOException("its stripes do not add up to its count of rows");
        }
    }

    OrcType root() {
        return root;
    }

    long rows() {
        return rows;
    }

    List<StripePlace> stripes() {
        return stripes;
    }

    /** Those of a column in the whole file. */
    ProtoMessage statistics(int id) {
        return id < statistics.size() ? statistics.get(id) : ProtoMessage.EMPTY;
    }

    /** One message for each stripe, unless the writer left them out. */
    List<ProtoMessage> stripeStatistics() throws IOException {
        return message(footerStart - postscript.number(5), postscript.number(5)).messages(1);
    }

    /** The rows in a row group, or zero if the file has no index. */
    long groupRows() {
        return Math.max(0, footer.number(8));
    }

    /** The version of the library, which tells its faults, if the writer was Java's. For any other it is -1. */
    long javaWriterVersion() {
        return footer.number(9) == 0 ? postscript.number(6) : -1;
    }

    /** Whether early days are counted in the Julian calendar. Of the writers that name none, only Java's does so. */
    boolean isJulian() {
        return footer.hasNumber(11) ? footer.number(11) != 2 : javaWriterVersion() >= 0;
    }

    boolean storesDecimalsAsLongs() {
        return postscript.numbers(4).equals(BEFORE_VERSION_2);
    }

    /** The columns that are encrypted, with all inside them. What lies in their usual place is masked. */
    List<Long> encryptedColumns() {
        return footer.message(10).messages(3).stream()
                .map(variant -> variant.number(1))
                .toList();
    }

    /** The most that a chunk holds, or zero if the file is not compressed. */
    int chunkBytes() {
        return chunkBytes;
    }

    ChunkStream stream(long start, long bytes) {
        return new ChunkStream(window.another(), buffers, codec, chunkBytes, start, bytes);
    }

    ProtoMessage message(long start, long bytes) throws IOException {
        ProtoMessage.require(start >= 0 && bytes >= 0);
        return new ProtoMessage(new ChunkStream(window, buffers, codec, chunkBytes, start, bytes).readAll());
    }
}

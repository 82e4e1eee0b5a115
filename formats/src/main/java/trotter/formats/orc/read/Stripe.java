package trotter.formats.orc.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.LazyVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.formats.typed.FileScan;
import trotter.language.type.Kind;

/** The footer and the index of a stripe, and the streams that a scan has opened in it. */
final class Stripe {
    static final int PRESENT = 0;
    static final int DATA = 1;
    static final int LENGTH = 2;
    static final int DICTIONARY_DATA = 3;
    static final int SECONDARY = 5;
    private static final int ROW_INDEX = 6;
    private static final int KINDS = 7;

    private record Extent(long start, long bytes) {}

    private final FileTail tail;
    private final FileScan scan;
    private final boolean[] included;
    private final ProtoMessage footer;
    private final List<ProtoMessage> encodings;
    private final @Nullable Extent[][] extents;
    private final List<ChunkStream> opened = new ArrayList<>();

    /** For each column, an entry for each row group. It is empty unless all the columns that are read have that. */
    private final List<List<ProtoMessage>> index = new ArrayList<>();

    /** The rows 0, 1, 2 and so on, which lazy vectors share. */
    private int[] everyRow = {};

    /** @param included which columns are read */
    Stripe(FileTail tail, FileTail.StripePlace place, boolean[] included, FileScan scan) throws IOException {
        this.tail = tail;
        this.scan = scan;
        this.included = included;
        footer = tail.message(place.footerStart(), place.footerBytes());
        encodings = footer.messages(2);
        extents = new Extent[included.length][KINDS];
        long start = place.start();
        for (ProtoMessage stream : footer.messages(1)) {
            long kind = stream.number(1, -1);
            long bytes = stream.number(3);
            ProtoMessage.require(bytes >= 0 && bytes <= place.footerStart() - start);
            if (kind >= 0 && kind < KINDS) {
                extents[Math.toIntExact(stream.number(2))][(int) kind] = new Extent(start, bytes);
            }
            start += bytes;
        }
        for (int id = 0; id < included.length && tail.groupRows() > 0; id++) {
            Extent extent = included[id] ? extents[id][ROW_INDEX] : null;
            index.add(
                    extent == null
                            ? List.of()
                            : tail.message(extent.start, extent.bytes).messages(1));
            if (included[id] && index.get(id).size() != (place.rows() - 1) / tail.groupRows() + 1) {
                index.clear();
                break;
            }
        }
    }

    FileTail tail() {
        return tail;
    }

    FileScan scan() {
        return scan;
    }

    /** A reader for each column directly inside a type, or null for one that is not read. */
    @Nullable
    ColumnReader[] readers(OrcType parent) {
        @Nullable ColumnReader[] readers = new ColumnReader[parent.children().size()];
        for (int i = 0; i < readers.length; i++) {
            OrcType child = parent.children().get(i);
            readers[i] = included[child.id()] ? ColumnReader.of(this, child) : null;
        }
        return readers;
    }

    boolean has(OrcType column, int kind) {
        return extents[column.id()][kind] != null;
    }

    /** A writer may leave out a stream that is empty. */
    ChunkStream stream(OrcType column, int kind) {
        Extent extent = extents[column.id()][kind];
        ChunkStream stream = extent == null ? tail.stream(0, 0) : tail.stream(extent.start, extent.bytes);
        opened.add(stream);
        return stream;
    }

    RunDecoder integers(OrcType column, int kind, boolean signed) {
        return RunDecoder.ofIntegers(stream(column, kind), encoding(column) >= 2, signed);
    }

    boolean hasDictionary(OrcType column) {
        return encoding(column) % 2 == 1;
    }

    /** Direct or with a dictionary, and then the same two with the second version of runs. */
    private long encoding(OrcType column) {
        long kind = encodings.get(column.id()).number(1);
        if (kind < 0 || kind > 3 || (kind % 2 == 1 && column.type().kind() != Kind.CHARARRAY)) {
            throw new IllegalArgumentException("a column has an unknown encoding");
        }
        return kind;
    }

    int dictionarySize(OrcType column) {
        return Math.toIntExact(encodings.get(column.id()).number(2));
    }

    /** The first writers named no zone, and their files are read in that of the machine. */
    TimeZone writerZone() {
        return footer.text(3).isEmpty() ? TimeZone.getDefault() : TimeZone.getTimeZone(footer.text(3));
    }

    boolean hasIndex() {
        return !index.isEmpty();
    }

    List<Long> positions(OrcType column, int group) {
        return index.get(column.id()).get(group).numbers(1);
    }

    ProtoMessage statistics(int id, int group) {
        return included[id] ? index.get(id).get(group).message(2) : ProtoMessage.EMPTY;
    }

    /** Rows that are worked out when they are read. */
    Vector lazy(int count, LazyVector.Source source) {
        everyRow = everyRow.length < count ? Rows.range(0, count) : everyRow;
        return new LazyVector(source, everyRow, count);
    }

    /** Whether a lazy vector is asking for all its rows. */
    boolean isEveryRow(int[] rows) {
        return rows == everyRow;
    }

    /** The buffers of the open streams, and each whole dictionary. */
    long workingBytes() {
        long bytes = 0;
        for (ChunkStream stream : opened) {
            bytes += stream.workingBytes();
        }
        for (int id = 1; id < Math.min(included.length, encodings.size()); id++) {
            bytes +=
                    included[id] ? OrcReaderSizes.ofDictionary(encodings.get(id).number(2), tail.statistics(id)) : 0;
        }
        return bytes;
    }

    void release() {
        opened.forEach(ChunkStream::release);
    }
}

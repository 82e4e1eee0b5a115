package trotter.formats.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.engine.vector.Words;
import trotter.formats.typed.FileScan;
import trotter.language.type.Kind;

/** Reads one column's levels and values, for a batch of rows at a time. */
final class ColumnReader {
    private static final byte[] NO_SPARE = {};
    private final ParquetType.Leaf leaf;
    private final FileScan scan;
    private final Levels levels = new Levels();
    private @Nullable PageReader pages;
    private long entriesLeft;
    private @Nullable Vector dictionary;
    private int[] indexes = {};

    private byte[] page = NO_SPARE;
    private int pageSize;
    private int pageAt;
    /** Whether the page has no nulls and no lists, so that its levels were not decoded. */
    private boolean dense;

    private int[] pageDefined = {};
    private int[] pageRepeated = {};
    private @Nullable PageValues pageValues;
    private Vector values = new NullVector(0);

    ColumnReader(ParquetType.Leaf leaf, FileScan scan) {
        this.leaf = leaf;
        this.scan = scan;
    }

    int column() {
        return leaf.column();
    }
    /** The levels of the latest rows. */
    Levels levels() {
        return levels;
    }
    /** The values of the latest rows that are not stored as null. */
    Vector values() {
        return values;
    }

    void start(PageReader chunk) {
        pages = chunk;
        entriesLeft = chunk.entries();
        dictionary = null;
    }

    /** @param last whether these rows end their row group */
    void read(int rows, boolean last) throws IOException {
        levels.clear();
        List<Vector> pieces = new ArrayList<>();
        int wanted = rows;
        // In a list, the last row may go on in the next page.
        while ((wanted > 0 || leaf.repeated() > 0) && (pageAt < pageSize || nextPage())) {
            int from = pageAt;
            if (leaf.repeated() == 0) {
                pageAt += Math.min(wanted, pageSize - from);
                wanted -= pageAt - from;
            } else {
                wanted = passRows(wanted);
            }
            if (pageAt == from) {
                break;
            }
            int present = dense
                    ? levels.addPresent(pageAt - from, leaf.defined())
                    : levels.add(pageDefined, leaf.repeated() == 0 ? null : pageRepeated, from, pageAt, leaf.defined());
            if (present > 0) {
                pieces.add(Objects.requireNonNull(pageValues).next(present));
            }
        }
        if (wanted > 0 || (last && (pageAt < pageSize || entriesLeft != 0))) {
            throw new IOException("a column does not have as many rows as its row group");
        }
        values = pieces.size() == 1 ? pieces.get(0) : joined(pieces);
        if (leaf.primitive().mayBeInfinite()) {
            int infinite = 0;
            for (int i = 0; i < values.size(); i++) {
                infinite += values.isNull(i) ? 1 : 0;
            }
            scan.reportInfinite(infinite);
        }
    }

    private int passRows(int rows) {
        int wanted = rows;
        while (pageAt < pageSize && (wanted > 0 || pageRepeated[pageAt] > 0)) {
            wanted -= pageRepeated[pageAt++] == 0 ? 1 : 0;
        }
        return wanted;
    }

    private static Vector joined(List<Vector> pieces) {
        VectorBuilder all = new VectorBuilder();
        for (Vector piece : pieces) {
            all.append(piece);
        }
        return all.build();
    }

    private boolean nextPage() throws IOException {
        PageReader chunk = Objects.requireNonNull(pages);
        while (entriesLeft > 0 && pageAt == pageSize) {
            PageHeader header = chunk.nextHeader();
            // Vectors of bytes point into their page, so only the pages of numbers can be written over.
            page = chunk.body(header, leaf.primitive().storedKind() == Kind.BYTEARRAY ? NO_SPARE : page);
            int end = header.getUncompressed_page_size();
            switch (header.getType()) {
                case DICTIONARY_PAGE ->
                    dictionary = leaf.primitive()
                            .convert(
                                    new PlainValues(leaf.primitive(), page, 0, end)
                                            .next(header.getDictionary_page_header()
                                                    .getNum_values()),
                                    scan);
                case DATA_PAGE -> startFirstVersion(header.getData_page_header(), end, chunk);
                case DATA_PAGE_V2 -> startSecondVersion(header.getData_page_header_v2(), end, chunk);
                case INDEX_PAGE -> {}
            }
        }
        return pageAt < pageSize;
    }
    /** Each kind of level is there only if it can be above zero, and follows its length. */
    private void startFirstVersion(DataPageHeader header, int end, PageReader chunk) throws IOException {
        if ((leaf.defined() > 0 && header.getDefinition_level_encoding() != Encoding.RLE)
                || (leaf.repeated() > 0 && header.getRepetition_level_encoding() != Encoding.RLE)) {
            throw chunk.unsupported("bit-packed levels");
        }
        int middle = leaf.repeated() == 0 ? 0 : Integer.BYTES + (int) Words.read(page, 0);
        int from = leaf.defined() == 0 ? middle : middle + Integer.BYTES + (int) Words.read(page, middle);
        readLevels(header.getNum_values(), Integer.BYTES, middle, from);
        pageValues = decoder(header.getEncoding(), from, end, chunk);
    }

    private void startSecondVersion(DataPageHeaderV2 header, int end, PageReader chunk) throws IOException {
        int middle = header.getRepetition_levels_byte_length();
        int from = middle + header.getDefinition_levels_byte_length();
        readLevels(header.getNum_values(), 0, middle, from);
        pageValues = decoder(header.getEncoding(), from, end, chunk);
    }

    private void readLevels(int count, int prefix, int middle, int end) throws IOException {
        if (count < 0 || count > entriesLeft) {
            throw new IOException("a page has more values than its column");
        }
        entriesLeft -= count;
        pageSize = count;
        pageAt = 0;
        dense = true;
        if (leaf.repeated() > 0) {
            pageRepeated = pageRepeated.length < count ? new int[count] : pageRepeated;
            new RleDecoder(page, prefix, middle, widthOf(leaf.repeated())).read(pageRepeated, count);
        }
        if (leaf.defined() > 0 && count > 0) {
            RleDecoder defined = new RleDecoder(page, middle + prefix, end, widthOf(leaf.defined()));
            dense = leaf.repeated() == 0 && defined.skipIfAll(leaf.defined(), count);
            if (!dense) {
                pageDefined = pageDefined.length < count ? new int[count] : pageDefined;
                defined.read(pageDefined, count);
            }
        }
    }

    private static int widthOf(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
    }

    /** Null if the page has only nulls. */
    private @Nullable PageValues decoder(Encoding encoding, int from, int end, PageReader chunk) throws IOException {
        if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
            RleDecoder entries = from >= end ? null : new RleDecoder(page, from + 1, end, page[from]);
            return entries == null ? null : count -> lookUp(entries, count);
        }
        if (from >= end) {
            return null;
        }
        PageValues stored = encoding == Encoding.PLAIN
                ? new PlainValues(leaf.primitive(), page, from, end)
                : LibraryPageValues.of(encoding, leaf.primitive(), pageSize, ByteBuffer.wrap(page, from, end - from));
        if (stored == null) {
            throw chunk.unsupported("the encoding " + encoding);
        }
        return count -> leaf.primitive().convert(stored.next(count), scan);
    }

    private Vector lookUp(RleDecoder entries, int count) throws IOException {
        indexes = indexes.length < count ? new int[count] : indexes;
        entries.read(indexes, count);
        if (dictionary == null || !allBelow(indexes, count, dictionary.size())) {
            throw new IOException("a value is not in its column's dictionary");
        }
        return dictionary.gather(indexes, count);
    }

    private static boolean allBelow(int[] values, int count, int limit) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= values[i] | (limit - 1 - values[i]);
        }
        return signs >= 0;
    }
}

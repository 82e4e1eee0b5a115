package trotter.formats.parquet;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The first row and the statistics of each page of a column chunk. */
final class PageIndex {
    private final long[] firstRows;
    private final byte[][] least;
    private final byte[][] greatest;
    private final long[] nulls;

    private PageIndex(long[] firstRows, ThriftStruct columnIndex) {
        this.firstRows = firstRows;
        least = columnIndex.byteArrays(2);
        greatest = columnIndex.byteArrays(3);
        nulls = columnIndex.numbers(5);
    }

    static PageIndex of(ThriftStruct offsetIndex, ThriftStruct columnIndex) throws IOException {
        List<ThriftStruct> pages = offsetIndex.structs(1);
        long[] firstRows = new long[pages.size()];
        boolean ascends = !pages.isEmpty();
        for (int i = 0; i < firstRows.length; i++) {
            firstRows[i] = pages.get(i).number(3);
            ascends &= i == 0 ? firstRows[i] == 0 : firstRows[i] >= firstRows[i - 1];
        }
        PageIndex index = new PageIndex(firstRows, columnIndex);
        if (!ascends || index.least.length != firstRows.length || index.greatest.length != firstRows.length) {
            throw new IOException("an index of its pages is malformed");
        }
        return index;
    }

    int pageOf(long row) {
        int found = Arrays.binarySearch(firstRows, row);
        int page = found < 0 ? -found - 2 : found;
        // Pass any pages that have no rows.
        while (page + 1 < firstRows.length && firstRows[page + 1] == row) {
            page++;
        }
        return page;
    }

    long firstRow(int page) {
        return firstRows[page];
    }

    /** The row after a page's last, in a row group of this many. */
    long endRow(int page, long rows) {
        return page + 1 < firstRows.length ? firstRows[page + 1] : rows;
    }

    ColumnChunk.Statistics statistics(int page) {
        return new ColumnChunk.Statistics(least[page], greatest[page], page < nulls.length ? nulls[page] : -1);
    }
}

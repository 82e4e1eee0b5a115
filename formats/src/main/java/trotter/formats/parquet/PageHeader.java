package trotter.formats.parquet;

import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * What a page holds.
 *
 * @param entries its values, counting nulls
 * @param encoding that of its values; null if it is of a later version of the format
 * @param repetitionBytes how much of the body is repetition levels that are not compressed, as in version 2
 * @param definitionBytes the same for the definition levels that follow those
 */
record PageHeader(
        PageType type,
        int entries,
        @Nullable Encoding encoding,
        boolean runsOfDefinitions,
        boolean runsOfRepetitions,
        int repetitionBytes,
        int definitionBytes,
        boolean compressed) {

    static PageHeader of(@Nullable PageType type, ThriftStruct header) {
        if (type == PageType.DATA_PAGE) {
            ThriftStruct data = header.struct(5);
            int runs = Encoding.RLE.getValue();
            Encoding encoding = Encoding.findByValue(data.integer(2));
            return new PageHeader(
                    type, data.integer(1), encoding, data.integer(3) == runs, data.integer(4) == runs, 0, 0, true);
        }
        if (type == PageType.DATA_PAGE_V2) {
            ThriftStruct data = header.struct(8);
            Encoding encoding = Encoding.findByValue(data.integer(4));
            return new PageHeader(
                    type, data.integer(1), encoding, true, true, data.integer(6), data.integer(5), data.flag(7, true));
        }
        if (type == null) {
            throw new IllegalArgumentException("a page is of no known type");
        }
        int entries = type == PageType.DICTIONARY_PAGE ? header.struct(7).integer(1) : 0;
        return new PageHeader(type, entries, Encoding.PLAIN, true, true, 0, 0, true);
    }
}

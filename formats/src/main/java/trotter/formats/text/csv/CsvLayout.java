package trotter.formats.text.csv;

import java.io.Serializable;
import java.util.List;
import trotter.formats.text.Delimiter;

/**
 * How one CSV file is written.
 *
 * @param header a name for each column, which is empty if the column has none
 * @param headerStart the offset of the header, or of the first row if there is none
 * @param dataStart the offset of the first record after the header
 * @param quotesAll whether even numbers are quoted, so that quotes do not tell empty text from null
 */
record CsvLayout(
        Delimiter delimiter,
        List<String> header,
        long headerStart,
        long dataStart,
        boolean quotesAll,
        NumberFormat numbers)
        implements Serializable {}

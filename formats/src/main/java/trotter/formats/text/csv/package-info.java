/** Csv, CSVLoader and CSVExcelStorage. */
@NullMarked
package trotter.formats.text.csv;

import org.jspecify.annotations.NullMarked;

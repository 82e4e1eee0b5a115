/** What all text formats share: decoding a file, cutting it into records and fields, and reporting bad data. */
@NullMarked
package trotter.formats.text;

import org.jspecify.annotations.NullMarked;

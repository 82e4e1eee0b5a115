/** Delimited text: PigStorage, TextLoader and the default format of STREAM. The CSV loaders use its reader too. */
@NullMarked
package trotter.formats.text.delimited;

import org.jspecify.annotations.NullMarked;

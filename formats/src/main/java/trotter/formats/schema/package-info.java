/** The rules for schemas that several formats share. */
@NullMarked
package trotter.formats.schema;

import org.jspecify.annotations.NullMarked;

/** Checks that text is laid out as its LOAD says, and that what a STORE writes would load back. */
@NullMarked
package trotter.formats.text.check;

import org.jspecify.annotations.NullMarked;

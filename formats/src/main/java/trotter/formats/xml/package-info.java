/** XMLLoader, which cuts XML files into the text of their records. */
@NullMarked
package trotter.formats.xml;

import org.jspecify.annotations.NullMarked;

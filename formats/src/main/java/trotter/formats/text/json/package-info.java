/** JsonLoader and JsonStorage. */
@NullMarked
package trotter.formats.text.json;

import org.jspecify.annotations.NullMarked;

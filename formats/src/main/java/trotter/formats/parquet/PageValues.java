package trotter.formats.parquet;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Vector;

/**
 * The values of one page that are not null, as stored or as entries of the chunk's dictionary. The vectors share no array
 * with the page, whose buffer is used again.
 */
interface PageValues {
    Vector range(int from, int count);

    /** The length of each of those values; null if they are numbers. */
    default int @Nullable [] lengths(int from, int count) {
        return null;
    }

    /** The values at {@code offset} plus each of the first {@code count} rows, of which there is at least one. */
    Vector select(int[] rows, int offset, int count);
}

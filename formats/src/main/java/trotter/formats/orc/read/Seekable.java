package trotter.formats.orc.read;

import java.io.IOException;
import java.util.function.LongSupplier;

/** A stream, or a decoder over one, that can move to the place that the index gives for a row group. */
interface Seekable {
    /** How many numbers the index has for such a place. */
    int positions();

    /** Takes that many numbers. If all are zero, it moves to its start. */
    void seek(LongSupplier positions) throws IOException;
}

package trotter.engine.io;

import java.io.Serializable;

/** A piece of input that one task can read alone. */
public interface Split extends Serializable {
    /** Its size as stored. */
    long bytes();

    /** A guess at the size of its rows as plain text. */
    default long expandedBytes() {
        return bytes();
    }
}

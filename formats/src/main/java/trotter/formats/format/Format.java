package trotter.formats.format;

import java.io.Serializable;

/**
 * A loader, a storer or both, made from the arguments of USING. Its constructor rejects bad arguments, and does not
 * touch any file.
 */
public interface Format extends Serializable {}

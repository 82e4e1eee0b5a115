package trotter.language.catalog;

import java.io.Serializable;

/** A LOAD or STORE location as written, with the working folder that was current at its line. */
public record Location(String written, String folder) implements Serializable {}

package org.apache.pig.backend.datastorage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/** A file or folder, which need not exist. Its {@code toString} is its URI. */
public interface ElementDescriptor extends Comparable<ElementDescriptor> {
    String BLOCK_SIZE_KEY = "pig.path.block.size";
    String BLOCK_REPLICATION_KEY = "pig.path.block.replication";
    String LENGTH_KEY = "pig.path.length";
    String MODIFICATION_TIME_KEY = "pig.path.modification.time";

    DataStorage getDataStorage();

    boolean exists() throws IOException;

    InputStream open() throws IOException;

    OutputStream create() throws IOException;

    void copy(ElementDescriptor target, boolean removeSource) throws IOException;

    void rename(ElementDescriptor target) throws IOException;

    void delete() throws IOException;

    /** Whether a LOAD of its folder passes over it. */
    boolean systemElement();

    /** Its figures, under the keys above. */
    Map<String, Object> getStatistics() throws IOException;
}

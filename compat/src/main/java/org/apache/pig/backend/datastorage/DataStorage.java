package org.apache.pig.backend.datastorage;

import java.io.IOException;
import java.util.Properties;

/** The file systems that a configuration reaches. A relative name is in the working folder of the default one. */
public interface DataStorage {
    ElementDescriptor asElement(String name) throws DataStorageException;

    ElementDescriptor asElement(String folder, String name) throws DataStorageException;

    ContainerDescriptor asContainer(String name) throws DataStorageException;

    boolean isContainer(String name) throws DataStorageException;

    /** The matches of a glob, less the hidden ones. */
    ElementDescriptor[] asCollection(String pattern) throws DataStorageException;

    ContainerDescriptor getActiveContainer();

    Properties getConfiguration();

    void close() throws IOException;
}

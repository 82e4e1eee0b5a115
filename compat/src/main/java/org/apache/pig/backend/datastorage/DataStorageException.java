package org.apache.pig.backend.datastorage;

import org.apache.pig.backend.BackendException;

/** A file system could not be reached. */
public class DataStorageException extends BackendException {
    private static final long serialVersionUID = 1;

    public DataStorageException(String message, Throwable cause) {
        super(message, cause);
    }
}

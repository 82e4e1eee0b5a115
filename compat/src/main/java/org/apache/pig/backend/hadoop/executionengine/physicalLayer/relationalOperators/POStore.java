package org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators;

import org.apache.pig.impl.io.FileSpec;

/** A STORE, as far as {@code OverwritableStoreFunc} needs to see it. */
public class POStore {
    private final FileSpec file;

    public POStore(FileSpec file) {
        this.file = file;
    }

    public FileSpec getSFile() {
        return file;
    }
}

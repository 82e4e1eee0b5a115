package org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators;

import org.apache.pig.impl.io.FileSpec;
import org.jspecify.annotations.Nullable;

/** A STORE, as far as {@code OverwritableStoreFunc} and the statistics need to see it. */
public class POStore {
    private final FileSpec file;
    private @Nullable String alias;

    public POStore(FileSpec file) {
        this.file = file;
    }

    public @Nullable String getAlias() {
        return alias;
    }

    public void setAlias(@Nullable String alias) {
        this.alias = alias;
    }

    public FileSpec getSFile() {
        return file;
    }
}

package org.apache.pig;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A storer that needs files or jars beside its tasks. */
public interface StoreResources {
    @Nullable
    List<String> getCacheFiles();

    @Nullable
    List<String> getShipFiles();
}

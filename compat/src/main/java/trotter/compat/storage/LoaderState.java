package trotter.compat.storage;

import java.io.Serializable;
import java.util.List;
import trotter.engine.io.Split;

/**
 * The results of planning a user's loader, which its tasks need.
 *
 * @param configuration what the loader set in its job
 * @param found one file from each folder that a FileInputFormat listed, to check whether that folder is a table with a
 *     log
 */
record LoaderState(
        String signature,
        String location,
        JobChanges configuration,
        LoaderRowMapping mapping,
        List<Split> splits,
        List<String> found)
        implements Serializable {}

package trotter.compat.storage;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import trotter.engine.io.Split;

/**
 * What a task needs to know of a user's loader's planning.
 *
 * @param configuration what the loader set in its job
 * @param found a file from each folder in which a FileInputFormat found some that it was not given by name
 */
record LoaderState(
        String signature,
        String location,
        Map<String, String> configuration,
        RowShape shape,
        List<Split> splits,
        List<String> found)
        implements Serializable {}

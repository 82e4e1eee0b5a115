package trotter.compat.storage;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import trotter.engine.io.Split;

/**
 * What a task needs to know of a user's loader's planning.
 *
 * @param configuration what the loader set in its job
 */
record LoaderState(
        String signature, String location, Map<String, String> configuration, RowShape shape, List<Split> splits)
        implements Serializable {}

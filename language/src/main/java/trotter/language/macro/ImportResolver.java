package trotter.language.macro;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Source;

/** Supplies the files that IMPORT names. */
@FunctionalInterface
public interface ImportResolver {
    /**
     * Reads a file. Two imports are the same if their sources have the same name.
     *
     * @param searchPath the last {@code SET pig.import.search.path} before the IMPORT, which may not have run yet
     * @param registered the paths of the REGISTER statements before it, likewise
     * @throws ScriptException if there is no such file
     */
    Source find(String path, @Nullable String searchPath, List<String> registered);
}

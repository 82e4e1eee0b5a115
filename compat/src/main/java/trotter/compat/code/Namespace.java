package trotter.compat.code;

import java.util.Collection;
import trotter.engine.function.FunctionLibrary;

/** The functions of one file in a scripting language. */
public interface Namespace extends FunctionLibrary, AutoCloseable {
    /** The names by which a script calls them, such as {@code util.clean}. */
    Collection<String> names();

    /** Called when the session ends. */
    @Override
    default void close() {}
}

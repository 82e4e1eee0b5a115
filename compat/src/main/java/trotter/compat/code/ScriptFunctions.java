package trotter.compat.code;

import java.util.Collection;
import java.util.function.Supplier;
import trotter.engine.function.Accumulator;
import trotter.engine.function.FunctionLibrary;
import trotter.engine.task.TaskContext;
import trotter.language.catalog.Binding;
import trotter.language.source.Span;

/** The functions of one file in a scripting language. */
public interface ScriptFunctions extends FunctionLibrary, AutoCloseable {
    /** The names by which a script calls them, such as {@code util.clean}. */
    Collection<String> names();

    /** Scripted functions are given whole bags. */
    @Override
    default Supplier<Accumulator> accumulators(Binding function, Span span, TaskContext task) {
        throw new IllegalArgumentException(
                "not an aggregate: " + function.spec().name());
    }

    /** Called when the session ends. */
    @Override
    default void close() {}
}

package trotter.engine.task;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.language.source.ScriptException;

/**
 * Tries pure work on values that the script might never have given it, such as the unused entries of a dictionary. The
 * user hears of no warning or failure. The result is then withheld, and the caller works on the real rows instead.
 */
public final class Trial {
    private final TaskContext task;

    public Trial(TaskContext real) {
        this.task = real.muted();
    }

    /** The context with which the work must be compiled. */
    public TaskContext task() {
        return task;
    }

    /** The result of the work, or null if it warned or failed. */
    public <T> @Nullable T attempt(Supplier<T> work) {
        long before = task.warnings().events();
        try {
            T result = work.get();
            return task.warnings().events() == before ? result : null;
        } catch (ScriptException failure) {
            return null;
        }
    }
}

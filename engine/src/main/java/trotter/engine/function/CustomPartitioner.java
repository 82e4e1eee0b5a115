package trotter.engine.function;

import org.jspecify.annotations.Nullable;
import trotter.language.type.Type;

/** One task's instance of the class that PARTITION BY names. */
public interface CustomPartitioner {
    /** A number from zero up to {@code partitions}. A key of several parts is a tuple. */
    int partition(@Nullable Object key, Type declared, int partitions);
}

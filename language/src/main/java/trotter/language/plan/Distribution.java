package trotter.language.plan;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.FunctionSpec;

/**
 * The PARALLEL and PARTITION BY clauses. They shape the part files and never change the rows.
 *
 * @param parallel zero where the script does not say
 */
public record Distribution(int parallel, @Nullable FunctionSpec partitioner) implements Serializable {
    public static final Distribution DEFAULT = new Distribution(0, null);
}

package trotter.language.plan;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.expression.Expression;
import trotter.language.type.Schema;

/**
 * Something to be done with a relation's rows.
 *
 * @param id unique among the sinks of a session
 */
public record Sink(int id, Plan input, Action action, Label label) {
    /** What becomes of the rows. */
    public sealed interface Action extends Serializable {}

    /**
     * Writes them.
     *
     * @param schema the relation's, as the script sees it
     * @param partitionBy the positions of the fields that name folders, outermost first
     */
    public record Store(Location location, FunctionSpec storer, Schema schema, List<Integer> partitionBy)
            implements Action {
        public Store(Location location, FunctionSpec storer, Schema schema) {
            this(location, storer, schema, List.of());
        }
    }

    /** Hands them to the caller in order. */
    public record Dump() implements Action {}

    /** Fails unless the condition is true of each. */
    public record Assert(Expression condition, @Nullable String message) implements Action {}

    /** Makes them available to each {@code ScalarRow} with this sink's id. */
    public record Scalar() implements Action {}

    public Sink withInput(Plan input) {
        return new Sink(id, input, action, label);
    }

    public List<Expression> expressions() {
        return action instanceof Assert check ? List.of(check.condition()) : List.of();
    }
}

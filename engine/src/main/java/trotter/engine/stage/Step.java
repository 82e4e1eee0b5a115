package trotter.engine.stage;

import java.io.Serializable;
import java.util.Set;
import trotter.engine.operator.OperatorFactory;
import trotter.language.plan.Label;

/**
 * One operation of a stage.
 *
 * @param input the position of the earlier step that feeds it, or {@link #SOURCE}
 * @param sinks the ids of the sinks that fail if it does
 */
public record Step(int input, OperatorFactory operation, Label label, Set<Integer> sinks) implements Serializable {
    public static final int SOURCE = -1;
}

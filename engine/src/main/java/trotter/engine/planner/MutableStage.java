package trotter.engine.planner;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.OperatorFactory;
import trotter.engine.operator.RowSource;
import trotter.language.plan.Label;

/** A stage that is still being planned, and can gain steps. */
final class MutableStage {
    /** A step, with all the broadcasts that it reads and the sink that it serves, if any. */
    record PlannedStep(
            int input,
            OperatorFactory operation,
            Label label,
            List<Exchange> reads,
            @Nullable Integer sink) {}

    final int id;
    final RowSource source;
    final Label label;
    final int tasks;
    final boolean exactTasks;
    final long bytes;
    final List<PlannedStep> steps = new ArrayList<>();

    /** Whether one way of an adaptive join ends here, so that every task may turn out to have no rows from it. */
    boolean endsBranch;

    /** The stages that must end first. */
    final Set<MutableStage> after = new LinkedHashSet<>();

    MutableStage(int id, RowSource source, Label label, int tasks, boolean exactTasks, long bytes) {
        this.id = id;
        this.source = source;
        this.label = label;
        this.tasks = tasks;
        this.exactTasks = exactTasks;
        this.bytes = bytes;
    }

    /** Adds this stage and all that it waits for to a set, each after those that it waits for. */
    void addWithEarlier(Set<MutableStage> stages) {
        if (!stages.contains(this)) {
            after.forEach(earlier -> earlier.addWithEarlier(stages));
            stages.add(this);
        }
    }
}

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

/** A stage that can still gain steps. */
final class StageBuilder {
    /** A step, with all the broadcasts that it reads and the sink that it serves, if any. */
    record StepBuilder(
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
    final List<StepBuilder> steps = new ArrayList<>();

    /** The stages that must end first. */
    final Set<StageBuilder> after = new LinkedHashSet<>();

    StageBuilder(int id, RowSource source, Label label, int tasks, boolean exactTasks, long bytes) {
        this.id = id;
        this.source = source;
        this.label = label;
        this.tasks = tasks;
        this.exactTasks = exactTasks;
        this.bytes = bytes;
    }

    /** Adds this stage and all that it waits for to a set, each after those that it waits for. */
    void addWithEarlier(Set<StageBuilder> stages) {
        if (!stages.contains(this)) {
            after.forEach(earlier -> earlier.addWithEarlier(stages));
            stages.add(this);
        }
    }
}

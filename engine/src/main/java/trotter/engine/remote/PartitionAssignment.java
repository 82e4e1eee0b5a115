package trotter.engine.remote;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import trotter.engine.exchange.Exchange;
import trotter.engine.stage.Stage;

/** Which task reads each partition of the exchanges that are not broadcasts. */
public final class PartitionAssignment implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<Integer, Integer> stageOfExchange = new HashMap<>();
    private final Map<Integer, int[]> taskOfPiece = new HashMap<>();

    void add(Stage stage, List<TaskSpec> tasks) {
        if (!stage.source().reads().isEmpty()) {
            int[] readers = new int[stage.source().pieces()];
            tasks.forEach(task -> Arrays.fill(readers, task.from(), task.to(), task.index()));
            taskOfPiece.put(stage.id(), readers);
            stage.source().reads().forEach(exchange -> stageOfExchange.put(exchange.id(), stage.id()));
        }
    }

    public int stage(Exchange exchange) {
        return Objects.requireNonNull(stageOfExchange.get(exchange.id()));
    }

    /** The index, within its stage, of the task that reads a partition. */
    public int task(Exchange exchange, int partition) {
        return Objects.requireNonNull(taskOfPiece.get(stage(exchange)))[partition];
    }
}

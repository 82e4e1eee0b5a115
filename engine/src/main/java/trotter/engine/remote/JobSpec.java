package trotter.engine.remote;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import trotter.engine.exchange.Exchange;
import trotter.engine.io.Split;
import trotter.engine.operator.ScanSplits;
import trotter.engine.stage.Stage;
import trotter.language.setting.Settings;

/**
 * All that the tasks of one job have in common.
 *
 * @param stages as bytes, since they can be read only once the workshop is open
 * @param sameMachine whether the client's files are where they were
 */
public record JobSpec(
        Settings settings,
        long seed,
        ClientEnvironment.EnvironmentSpec kit,
        PartitionAssignment routes,
        byte[] stages,
        boolean sameMachine)
        implements Serializable {
    /** The part that may refer to residents. Stages that read a LOAD have lost their splits. */
    record Stages(Map<Integer, Stage> byId, Map<Integer, Exchange> scalars) implements Serializable {}

    /** A stage that reads these splits in place of its own. */
    static Stage withSplits(Stage stage, List<Split> splits) {
        return stage.source() instanceof ScanSplits scan
                ? new Stage(
                        stage.id(),
                        new ScanSplits(scan.load(), scan.loader(), splits),
                        stage.label(),
                        stage.steps(),
                        stage.after(),
                        stage.sinks(),
                        stage.tasks(),
                        stage.exactTasks(),
                        stage.firstTask(),
                        stage.bytes())
                : stage;
    }
}

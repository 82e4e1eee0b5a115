package trotter.engine.remote;

import java.io.Serializable;
import java.util.Map;
import trotter.engine.exchange.Exchange;
import trotter.engine.stage.Stage;
import trotter.language.setting.Settings;

/**
 * What the client sends to every task of a job.
 *
 * @param stages serialised, because reading them needs the open {@link TaskEnvironment}
 * @param sameMachine whether the tasks run on the client's machine, so that no files are shipped
 */
public record JobSpec(
        Settings settings,
        long seed,
        TaskEnvironment.Spec environment,
        PartitionAssignment assignment,
        byte[] stages,
        boolean sameMachine)
        implements Serializable {
    /**
     * The part of a job that may refer to objects of one JVM. Splits are left out, since each {@link TaskSpec} carries
     * its own.
     */
    record Stages(Map<Integer, Stage> byId, Map<Integer, Exchange> scalars) implements Serializable {}
}

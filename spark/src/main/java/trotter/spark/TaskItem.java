package trotter.spark;

import java.io.Serializable;
import trotter.engine.remote.JobSerializer;
import trotter.engine.remote.TaskSpec;

/**
 * The one item in a task's partition. Spark serialises it anew for each attempt, so it carries the driver's latest count
 * of excused attempts. It is a class because Kryo cannot serialise records.
 */
final class TaskItem implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] spec;

    /** How many attempts ended by no fault of their own, as by preemption. Spark does not count those as failures. */
    private int excused;

    TaskItem(TaskSpec spec) {
        this.spec = JobSerializer.serialize(spec);
    }

    TaskSpec spec() {
        return JobSerializer.deserialize(spec, TaskSpec.class);
    }

    synchronized void excuse() {
        excused++;
    }

    synchronized void reset() {
        excused = 0;
    }

    /** @param attemptNumber as Spark counts, from zero */
    synchronized int failuresBefore(int attemptNumber) {
        return Math.max(0, attemptNumber - excused);
    }
}

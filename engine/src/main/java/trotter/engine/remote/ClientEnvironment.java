package trotter.engine.remote;

/**
 * The client's side of a {@link TaskEnvironment}: it describes the user's code for the tasks, and receives their
 * output.
 */
public interface ClientEnvironment {
    /** @param sameMachine whether the tasks run on the client's machine, with its files and environment variables */
    TaskEnvironment.Spec describe(boolean sameMachine);

    /** Adds a task's counters to the client's, and shows what the task printed. */
    void receive(TaskEnvironment.TaskOutput output);
}

package trotter.engine.remote;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import trotter.language.setting.Settings;

/** What tasks in other JVMs need of the client besides their stages: the users' code. */
public interface ClientEnvironment {
    /** @param sameMachine whether the tasks will see the client's files and should have its environment */
    EnvironmentSpec pack(boolean sameMachine);

    /** Takes in what users' code left behind in a task. */
    void receive(TaskEnvironment.Traces traces);

    /** The equipment as plain data. */
    interface EnvironmentSpec extends Serializable {
        /** The client's files and folders that tasks need, by absolute path. */
        List<Path> files();

        /** Whether tasks can do without one of the client's libraries, which is then not copied to them. */
        boolean canSpare(String jarName);

        /** @param root under it, each of the client's files lies at its own path */
        TaskEnvironment open(Path root, Settings settings);
    }
}

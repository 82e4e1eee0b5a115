package trotter.session.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.compat.python.PythonFiles;
import trotter.compat.python.PythonImports;
import trotter.engine.remote.ClientEnvironment;
import trotter.engine.remote.TaskEnvironment;
import trotter.language.setting.Settings;
import trotter.session.register.PythonScript;
import trotter.session.state.Mode;

/**
 * What a session has registered, by the client's absolute paths.
 *
 * @param sideFiles those that functions have asked for
 * @param properties what functions left in UDFContext while the script was planned
 * @param environment the client's, which may hold secrets, and so is absent unless the tasks run on its machine
 */
record SessionEnvironmentSpec(
        List<String> jars,
        List<PythonScript> scripts,
        List<String> sideFiles,
        byte[] properties,
        String folder,
        @Nullable Map<String, String> environment,
        Mode mode)
        implements ClientEnvironment.EnvironmentSpec {
    @Override
    public List<Path> files() {
        List<Path> files = new ArrayList<>(jars.stream().map(Path::of).toList());
        scripts.forEach(script -> files.addAll(PythonImports.withModules(Path.of(script.path()))));
        sideFiles.stream().map(Path::of).filter(Files::exists).forEach(files::add);
        return files;
    }

    @Override
    public boolean canSpare(String jarName) {
        return jarName.startsWith("jython")
                && scripts.stream().noneMatch(script -> script.engine() == PythonFiles.Engine.JYTHON);
    }

    @Override
    public TaskEnvironment open(Path root, Settings settings) {
        return new SessionTaskEnvironment(this, root, settings);
    }
}

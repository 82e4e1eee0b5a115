package trotter.session.register;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCode;
import trotter.compat.python.PythonFiles;
import trotter.formats.process.Launcher;
import trotter.language.setting.Settings;

/**
 * A registered Python file, as plain data.
 *
 * @param path absolute, on the client's machine
 */
public record PythonScript(
        PythonFiles.Engine engine, String path, @Nullable String namespace) implements Serializable {
    public void addTo(UserCode code, Launcher launcher, Settings settings) {
        code.addNamespace(PythonFiles.open(engine, launcher.local(path), namespace, code, launcher, settings));
    }
}

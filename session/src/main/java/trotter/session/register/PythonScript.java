package trotter.session.register;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCode;
import trotter.compat.python.PythonFiles;
import trotter.formats.process.ProcessEnvironment;
import trotter.language.setting.Settings;

/**
 * A registered Python file, as plain data.
 *
 * @param path absolute, on the client's machine
 */
public record PythonScript(
        PythonFiles.Engine engine, String path, @Nullable String namespace) implements Serializable {
    public void addTo(UserCode code, ProcessEnvironment processEnvironment, Settings settings) {
        code.addNamespace(PythonFiles.open(
                engine, processEnvironment.local(path), namespace, code, processEnvironment, settings));
    }
}

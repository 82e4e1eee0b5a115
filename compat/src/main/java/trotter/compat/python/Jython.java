package trotter.compat.python;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import org.python.core.CompileMode;
import org.python.core.Py;
import org.python.core.PyException;
import org.python.core.PyFileWriter;
import org.python.core.PyInteger;
import org.python.core.PyModule;
import org.python.core.PyObject;
import org.python.core.PyString;
import org.python.core.PyStringMap;
import org.python.core.PySystemState;
import org.python.core.PyTraceback;
import org.python.core.PyTuple;
import org.python.core.imp;
import trotter.formats.process.ProcessEnvironment;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/**
 * One Python 2.7 interpreter inside this JVM, with its own {@code sys} and its own copy of each module that it imports.
 */
public final class Jython implements AutoCloseable {
    private final PySystemState system;
    private final PyFileWriter out;
    private final PyFileWriter errors;

    /**
     * Starts Jython itself if this is its first use.
     *
     * @param output takes what {@code print} writes
     * @param loader finds the Java classes, and the Python modules in jars
     */
    public Jython(ProcessEnvironment processEnvironment, OutputStream output, ClassLoader loader, Settings settings) {
        Properties options = new Properties();
        options.setProperty("python.cachedir.skip", "true");
        options.setProperty("python.import.site", "false");
        options.setProperty("python.console.encoding", "UTF-8");
        PySystemState.initialize(System.getProperties(), options);
        system = new PySystemState();
        system.setClassLoader(loader);
        system.setCurrentWorkingDir(processEnvironment.folder().toString());
        system.dont_write_bytecode = true;
        out = new PyFileWriter(new OutputStreamWriter(output, StandardCharsets.UTF_8));
        errors = new PyFileWriter(new OutputStreamWriter(processEnvironment.errors(), StandardCharsets.UTF_8));
        system.stdout = out;
        system.stderr = errors;
        for (String folder : (processEnvironment.variables().getOrDefault("JYTHONPATH", "") + ":"
                        + settings.text(Setting.JYTHON_PATH))
                .split(":", -1)) {
            if (!folder.isEmpty()) {
                system.path.append(Py.fileSystemEncode(folder));
            }
        }
    }

    public PySystemState system() {
        return system;
    }

    /** Does work that calls Python, on any thread. It may throw a {@link PyException}. */
    public <T> T call(Supplier<T> work) {
        PySystemState outer = Py.setSystemState(system);
        try {
            return work.get();
        } finally {
            out.flush();
            errors.flush();
            Py.setSystemState(outer);
        }
    }

    /**
     * Runs a file, and returns its globals. It can import its siblings, and has the decorators of {@code pig_util}.
     *
     * @param name its {@code __name__}
     */
    public PyStringMap run(Path file, String name) throws IOException {
        byte[] source = Files.readAllBytes(file);
        return call(() -> {
            PyModule decorators = imp.addModule("pig_util");
            Py.exec(Py.newString(PythonFile.resource("pig_util.py")), decorators.__dict__, decorators.__dict__);
            PyStringMap globals = (PyStringMap) imp.addModule(name).__dict__;
            for (PyObject exported : decorators.__getattr__("__all__").asIterable()) {
                globals.__setitem__(exported, decorators.__dict__.__getitem__(exported));
            }
            globals.__setitem__("__file__", Py.fileSystemEncode(file.toString()));
            system.path.insert(0, Py.fileSystemEncode(String.valueOf(file.getParent())));
            Py.runCode(
                    Py.compile(new ByteArrayInputStream(source), file.toString(), CompileMode.exec), globals, globals);
            return globals;
        });
    }

    /** Runs the exit handlers, and closes the files that Python left open. */
    @Override
    public void close() {
        call(() -> {
            system.callExitFunc();
            system.close();
            return this;
        });
    }

    /** The error for an exception that a file's code raised. */
    public static Diagnostic describe(
            String who, PyException thrown, Path file, ProcessEnvironment processEnvironment) {
        thrown.normalize();
        List<PythonFile.TracebackFrame> frames = new ArrayList<>();
        for (PyObject next = thrown.traceback; next instanceof PyTraceback trace; next = trace.tb_next) {
            if (trace.tb_frame != null) {
                frames.add(new PythonFile.TracebackFrame(
                        trace.tb_frame.f_code.co_filename, trace.tb_lineno, trace.tb_frame.f_code.co_name));
            }
        }
        boolean isSyntax = thrown.match(Py.SyntaxError) && thrown.value.__getattr__("lineno") instanceof PyInteger;
        if (isSyntax) {
            frames.add(new PythonFile.TracebackFrame(
                    thrown.value.__getattr__("filename").toString(),
                    thrown.value.__getattr__("lineno").asInt(),
                    ""));
        }
        Diagnostic error =
                new PythonFile(file, "", processEnvironment).failure(who, summary(thrown, isSyntax), frames, null);
        return isSyntax || thrown.match(Py.ImportError)
                ? error.withNote(
                        "Jython is Python 2.7 without C extensions; for Python 3 and its packages, REGISTER the file USING streaming_python")
                : error;
    }

    private static String summary(PyException thrown, boolean isSyntax) {
        if (thrown.value.__tojava__(Throwable.class) instanceof Throwable java) {
            return java.toString();
        }
        PyObject arguments = thrown.value.__findattr__("args");
        String type = thrown.type.__getattr__("__name__").toString();
        // str() fails on a message that is not ASCII.
        String message = arguments instanceof PyTuple tuple
                        && (tuple.size() == 1 || isSyntax)
                        && tuple.pyget(0) instanceof PyString text
                ? JythonValues.text(text)
                : thrown.value.__str__().toString();
        return message.isEmpty() ? type : type + ": " + message;
    }
}

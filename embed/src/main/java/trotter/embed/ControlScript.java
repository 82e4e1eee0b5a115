package trotter.embed;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.pig.ExecType;
import org.apache.pig.ExecTypeProvider;
import org.apache.pig.PigException;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import org.python.core.Py;
import org.python.core.PyException;
import org.python.core.PyFrame;
import org.python.core.PyFunction;
import org.python.core.PyList;
import org.python.core.PyObject;
import org.python.core.PySystemState;
import trotter.compat.python.Jython;
import trotter.formats.process.ProcessEnvironment;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.syntax.Statement;
import trotter.session.Driver;
import trotter.session.Session;
import trotter.session.outcome.ExitCode;
import trotter.session.script.ScriptRequest;
import trotter.session.state.SessionContext;

/** Runs a Python program that compiles and runs Pig Latin through {@code org.apache.pig.scripting.Pig}. */
public final class ControlScript {
    /** The attribute of the program's own {@code sys} through which the static methods of {@code Pig} find it. */
    private static final String ATTRIBUTE = "_pig_control_script";

    private static final String GUARD = "put the main program under: if __name__ == '__main__':";

    private final EmbeddedSession session;
    private final StatsCollector collector;
    private final Runnable afterPipeline;
    private final Path file;
    private final Map<String, List<PigStats>> runs = new LinkedHashMap<>();
    private boolean functionsRegistered;

    /** @param collector the session's observer */
    public ControlScript(Session session, StatsCollector collector, Path file, Runnable afterPipeline) {
        this.collector = collector;
        this.file = file;
        this.afterPipeline = afterPipeline;
        SessionContext context = session.context();
        Properties properties = new Properties();
        properties.putAll(context.settings().values());
        this.session = new EmbeddedSession(session, collector, new PigContext(execType(context), properties));
    }

    private static ExecType execType(SessionContext context) {
        try {
            return ExecTypeProvider.fromString(context.mode().name());
        } catch (PigException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** The control script whose Python code is calling. */
    public static ControlScript current() throws IOException {
        PyObject found = Py.getSystemState().__findattr__(ATTRIBUTE);
        if (found == null) {
            throw new IOException("Pig's methods work only in the main program of a control script; " + GUARD);
        }
        return (ControlScript) found.__tojava__(ControlScript.class);
    }

    /** @param arguments become {@code sys.argv} */
    public ExitCode run(List<String> arguments) {
        SessionContext context = session.driver().context();
        ProcessEnvironment processEnvironment = context.host().processEnvironment();
        ClassLoader loader = session.driver()
                .registrations()
                .code()
                .planning(context.settings())
                .loader();
        // The Python code may catch an error, so errors are held back until it is clear that it has not.
        collector.holdFailures(true);
        try (Jython jython = new Jython(processEnvironment, context.results(), loader, context.settings())) {
            jython.system().argv =
                    new PyList(arguments.stream().map(Py::fileSystemEncode).toList());
            jython.system().__setattr__(ATTRIBUTE, Py.java2py(this));
            // Jython scans no jars here, so 'import *' must be told what the package holds.
            PySystemState.packageManager.makeJavaPackage("org.apache.pig.scripting", "Pig,BoundScript", null);
            return run(jython, processEnvironment);
        } catch (IOException unreadable) {
            fail(context.place("file:" + file).cannot("read", unreadable));
            return ExitCode.UNAVAILABLE;
        } finally {
            collector.embed(runs);
        }
    }

    private ExitCode run(Jython jython, ProcessEnvironment processEnvironment) throws IOException {
        try {
            jython.run(file, "__main__");
        } catch (PyException thrown) {
            thrown.normalize();
            if (!thrown.match(Py.SystemExit) || thrown.value.__getattr__("code").__nonzero__()) {
                fail(explain(thrown, processEnvironment));
                return ExitCode.INVALID;
            }
        }
        List<PigStats> all = runs.values().stream().flatMap(List::stream).toList();
        return all.stream().allMatch(PigStats::isSuccessful)
                ? ExitCode.SUCCESS
                : all.stream().allMatch(run -> run.getReturnCode() == ExitCode.ALL_STORES_FAILED.number())
                        ? ExitCode.ALL_STORES_FAILED
                        : ExitCode.SOME_STORES_FAILED;
    }

    private void fail(ScriptException failure) {
        collector.holdFailures(false);
        collector.failed(failure);
    }

    /** Shows an error in a pipeline as in any script, followed by the Python lines that led to it. */
    private ScriptException explain(PyException thrown, ProcessEnvironment processEnvironment) {
        Diagnostic python = Jython.describe("the control script", thrown, file, processEnvironment);
        if (thrown.value.__tojava__(Throwable.class) instanceof PigException failure
                && failure.getCause() instanceof ScriptException error) {
            List<Diagnostic> diagnostics = new ArrayList<>(error.diagnostics());
            diagnostics.add(diagnostics.remove(diagnostics.size() - 1).withNotes(python.notes()));
            return new ScriptException(diagnostics, thrown);
        }
        return python.exception(thrown);
    }

    public EmbeddedSession embeddedSession() {
        return session;
    }

    /** The value of a variable where Python is running, or null if there is none. */
    public static @Nullable Object variable(String name) {
        PyFrame frame = Py.getFrame();
        PyObject value = frame.getLocals().__finditem__(name);
        value = value != null ? value : frame.f_globals.__finditem__(name);
        return value == null || value == Py.None ? null : value.__tojava__(Object.class);
    }

    /** Runs a file command, and gives its exit code. A false {@code -test} is an answer, so it shows no error. */
    public synchronized int fs(String command) {
        String words = command.strip().replaceFirst("^-", "");
        try {
            session.submit(new Source("Pig.fs", "fs -" + words + "\n"));
            return 0;
        } catch (FrontendException failure) {
            if (!words.startsWith("test ") && failure.getCause() instanceof ScriptException cause) {
                collector.show(cause);
                afterPipeline.run();
            }
            return 1;
        }
    }

    /** Runs a pipeline with aliases of its own. A failed STORE is in the result, and an error is thrown. */
    public synchronized PigStats run(Source pipeline, Map<String, String> values) throws IOException {
        Driver driver = session.driver();
        RunStats stats =
                inBatch(pipeline, () -> driver.runWhole(ScriptRequest.ofText(pipeline, List.of(), List.of()), values));
        stats.failures().forEach(collector::show);
        afterPipeline.run();
        runs.computeIfAbsent(pipeline.name(), name -> new ArrayList<>()).add(stats);
        return stats;
    }

    /**
     * Analyses a pipeline without running it, and then runs one statement such as DESCRIBE. The pipeline's STOREs are
     * skipped, except that EXPLAIN shows them.
     */
    public synchronized void inspect(Source pipeline, Map<String, String> values, String inspection)
            throws IOException {
        Driver driver = session.driver();
        Driver.Rewriter withoutEffects = statement ->
                defines(statement) || (statement instanceof Statement.Store && inspection.startsWith("EXPLAIN"))
                        ? null
                        : "";
        inBatch(pipeline, () -> {
            ExitCode code = driver.submit(ScriptRequest.ofText(pipeline, List.of(), List.of()), values, withoutEffects);
            return code == ExitCode.SUCCESS ? driver.submit(new Source("inspection", inspection)) : code;
        });
    }

    private static boolean defines(Statement statement) {
        return statement instanceof Statement.Assignment
                || statement instanceof Statement.Split
                || statement instanceof Statement.DefineFunction
                || statement instanceof Statement.DefineCommand
                || statement instanceof Statement.Register
                || statement instanceof Statement.SetProperty
                || statement instanceof Statement.Invalid;
    }

    private RunStats inBatch(Source pipeline, Supplier<ExitCode> work) throws IOException {
        registerFunctionsFor(pipeline);
        session.driver().openBatch();
        try {
            return session.call(PigExceptions.PARSE, work);
        } finally {
            session.driver().closeBatch();
        }
    }

    /**
     * Registers the script's own Python functions if a pipeline names one. It is not done sooner, because tasks then
     * have to load the whole file again.
     */
    private void registerFunctionsFor(Source pipeline) throws IOException {
        PyObject globals = Py.getSystemState()
                .modules
                .__getitem__(Py.newString("__main__"))
                .__getattr__("__dict__");
        List<Token> tokens = Syntax.tokens(pipeline.text());
        for (int at = 0; at + 1 < tokens.size() && !functionsRegistered; at++) {
            if (tokens.get(at + 1).is("(")
                    && globals.__finditem__(tokens.get(at).text()) instanceof PyFunction) {
                if (!Files.readString(file, StandardCharsets.ISO_8859_1).contains("__name__")) {
                    throw new IOException("the pipeline calls " + tokens.get(at).text()
                            + ", so this file is loaded again for its functions; " + GUARD);
                }
                session.submit(PigLatinText.register("file:" + file, "jython", null));
                functionsRegistered = true;
            }
        }
    }
}

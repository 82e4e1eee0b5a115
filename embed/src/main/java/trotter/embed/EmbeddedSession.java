package trotter.embed;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.pig.PigException;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.executionengine.ExecJob;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigSchemas;
import trotter.engine.task.Check;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.session.Driver;
import trotter.session.Session;
import trotter.session.SettingRules;
import trotter.session.outcome.ExitCode;
import trotter.session.script.ScriptRequest;
import trotter.session.state.ExecutionMode;

/**
 * A program's calls on one session. It throws what the session reports, and keeps the session's settings and the
 * context's properties alike, since programs change and read either.
 */
public final class EmbeddedSession implements AutoCloseable {
    private final Session session;
    private final Driver driver;
    private final StatsCollector recorder;
    private final PigContext context;
    /** The properties when they last matched the settings. */
    private Map<String, String> agreed = Map.of();

    private List<ExecJob> latestStores = List.of();

    /** Joins a session that reports to the recorder. */
    EmbeddedSession(Session session, StatsCollector recorder, PigContext context) {
        this.session = session;
        this.recorder = recorder;
        this.context = context;
        driver = session.newDriver();
        recorder.watch(driver);
    }

    /** Starts a session in this process. */
    public static EmbeddedSession open(PigContext context) throws ExecException {
        Settings settings = new Settings(values(context))
                .with(Setting.MODE.key(), context.getExecType().name().toLowerCase(Locale.ROOT));
        try {
            ExecutionMode unused = ExecutionMode.of(settings);
        } catch (ScriptException unknown) {
            throw new ExecException(unknown.getMessage(), PigExceptions.UNKNOWN_MODE, unknown);
        }
        StatsCollector recorder = new StatsCollector(null);
        return new EmbeddedSession(
                new Session(ThisProcess.host(), settings, recorder.before(new LogObserver())), recorder, context);
    }

    public Driver driver() {
        return driver;
    }

    public PigContext context() {
        return context;
    }

    /** Takes statements. A STORE that runs and fails is thrown, unless the checks are lenient. */
    public void submit(String statements) throws FrontendException {
        submit(new Source("query", statements + "\n"));
    }

    public void submit(Source statements) throws FrontendException {
        checkStores(call(PigExceptions.PARSE, () -> driver.submit(statements)));
    }

    public void submit(ScriptRequest script, Driver.Rewriter rewriter) throws FrontendException {
        checkStores(call(PigExceptions.PARSE, () -> driver.submit(script, Map.of(), rewriter)));
    }

    private void checkStores(RunStats recording) throws FrontendException {
        if (!recording.isSuccessful() && Check.FAILURE.stops(driver.context().settings())) {
            throw PigExceptions.exception(recording.failures(), PigExceptions.STORE);
        }
    }

    public Source decode(InputStream script) throws IOException {
        try {
            return driver.scripts().decode("script", script);
        } catch (ScriptException unreadable) {
            throw PigExceptions.exception(List.of(unreadable), PigExceptions.PARSE);
        }
    }

    public Source read(String file) throws IOException {
        try {
            return driver.scripts().read(file);
        } catch (ScriptException unreadable) {
            throw PigExceptions.exception(List.of(unreadable), PigExceptions.PARSE);
        }
    }

    public void registerJar(String path) throws ExecException {
        try {
            submit("REGISTER " + PigLatinText.string(path) + ";");
        } catch (FrontendException failure) {
            throw new ExecException(failure.getMessage(), PigExceptions.NO_JAR, PigException.INPUT, failure.getCause());
        }
    }

    public Iterator<Tuple> rows(String alias) throws IOException {
        RowFile rows = new RowFile();
        try {
            RunStats recording = call(PigExceptions.ITERATE, () -> driver.fetch(alias, rows::add));
            checkStores(recording);
            rows.rewind();
            return rows;
        } catch (IOException failure) {
            rows.close();
            throw failure;
        }
    }

    /** Null if the relation has none. */
    public @Nullable Schema schema(String alias, @Nullable String nested) throws FrontendException {
        AtomicReference<@Nullable Schema> found = new AtomicReference<>();
        call(PigExceptions.DESCRIBE, () -> driver.schema(alias, nested, schema -> found.set(PigSchemas.toPig(schema))));
        return found.get();
    }

    /**
     * Makes one call on the driver. Failed STOREs are in the result, and any other failure is thrown.
     *
     * @param errorCode Apache Pig's number for a failure of this call
     */
    public synchronized RunStats call(int errorCode, Supplier<ExitCode> work) throws FrontendException {
        takeProperties(errorCode);
        recorder.start();
        ExitCode code = work.get();
        if (Thread.currentThread().isInterrupted()) { // An interrupt cancels only the call that it came in.
            driver.context().cancellation().reset();
        }
        giveProperties();
        RunStats recording = recorder.finish(code.number());
        if (!recording.getOutputStats().isEmpty()) {
            PigStats.start(recording);
            latestStores = recording.stores();
        }
        if (code != ExitCode.SUCCESS && code != ExitCode.ALL_STORES_FAILED && code != ExitCode.SOME_STORES_FAILED) {
            throw PigExceptions.exception(recording.failures(), errorCode);
        }
        return recording;
    }

    /** Runs the STOREs that wait. As in Apache Pig, if a command has run them already, it gives what became of them then. */
    public synchronized List<ExecJob> runBatch() throws FrontendException {
        call(PigExceptions.STORE, driver::runBatch);
        return latestStores;
    }

    /** Throws if {@code pig.blacklist} or {@code pig.whitelist} forbids a command. */
    public synchronized void permit(String command) throws FrontendException {
        takeProperties(PigExceptions.FORBIDDEN);
        try {
            driver.context().restrictions().require(command, null);
        } catch (ScriptException forbidden) {
            throw PigExceptions.exception(List.of(forbidden), PigExceptions.FORBIDDEN);
        }
    }

    public synchronized void openBatch() {
        latestStores = List.of();
        driver.openBatch();
    }

    private void takeProperties(int errorCode) throws FrontendException {
        Map<String, String> wanted = values(context);
        try {
            wanted.forEach((key, value) -> {
                if (!value.equals(agreed.get(key))) {
                    SettingRules.check(key, value).ifPresent(recorder::warned);
                }
            });
        } catch (ScriptException invalid) {
            throw PigExceptions.exception(List.of(invalid), errorCode);
        }
        driver.context().replace(new Settings(wanted));
        agreed = wanted;
    }

    private static Map<String, String> values(PigContext context) {
        Map<String, String> values = new HashMap<>();
        Properties properties = context.getProperties();
        properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
        properties.forEach((key, value) -> values.put(key.toString(), value.toString()));
        return values;
    }

    private void giveProperties() {
        Map<String, String> values = driver.context().settings().values();
        values.forEach((key, value) -> {
            if (!value.equals(agreed.get(key))) {
                context.getProperties().setProperty(key, value);
            }
        });
        agreed = values;
    }

    @Override
    public void close() {
        session.close();
    }
}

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
 * A session as a Java program uses it: errors are thrown, not printed. It keeps the session's settings and the {@code
 * PigContext}'s properties in step, since programs read and change both.
 */
public final class EmbeddedSession implements AutoCloseable {
    private final Session session;
    private final Driver driver;
    private final StatsCollector collector;
    private final PigContext context;
    /** The properties when they last matched the settings. */
    private Map<String, String> lastSynced = Map.of();

    private List<ExecJob> latestStores = List.of();

    /** Wraps an existing session, whose observer must be the collector. */
    EmbeddedSession(Session session, StatsCollector collector, PigContext context) {
        this.session = session;
        this.collector = collector;
        this.context = context;
        driver = session.newDriver();
        collector.watch(driver);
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
        StatsCollector collector = new StatsCollector(null);
        return new EmbeddedSession(new Session(EmbeddingHost.host(), settings, collector), collector, context);
    }

    public Driver driver() {
        return driver;
    }

    public PigContext context() {
        return context;
    }

    /** Runs statements. A STORE that fails is thrown, unless the checks are lenient. */
    public void submit(String statements) throws FrontendException {
        submit(new Source("query", statements + "\n"));
    }

    public void submit(Source statements) throws FrontendException {
        checkStores(call(PigExceptions.PARSE, () -> driver.submit(statements)));
    }

    public void submit(ScriptRequest script, Driver.Rewriter rewriter) throws FrontendException {
        checkStores(call(PigExceptions.PARSE, () -> driver.submit(script, Map.of(), rewriter)));
    }

    private void checkStores(RunStats stats) throws FrontendException {
        if (!stats.isSuccessful() && Check.FAILURE.stops(driver.context().settings())) {
            throw PigExceptions.exception(stats.failures(), PigExceptions.STORE);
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
            RunStats stats = call(PigExceptions.ITERATE, () -> driver.fetch(alias, rows::add));
            checkStores(stats);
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
        collector.start();
        ExitCode code = work.get();
        if (Thread.currentThread().isInterrupted()) { // An interrupt cancels only the call that it came in.
            driver.context().cancellation().reset();
        }
        giveProperties();
        context.setLastAlias(driver.lastAlias().orElse(null));
        RunStats stats = collector.finish(code.number());
        if (!stats.getOutputStats().isEmpty()) {
            PigStats.start(stats);
            latestStores = stats.stores();
        }
        if (code != ExitCode.SUCCESS && code != ExitCode.ALL_STORES_FAILED && code != ExitCode.SOME_STORES_FAILED) {
            throw PigExceptions.exception(stats.failures(), errorCode);
        }
        return stats;
    }

    /**
     * Runs the pending STOREs. If a command has run them already, it returns the results of that run, as Apache Pig
     * does.
     */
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
                if (!value.equals(lastSynced.get(key))) {
                    SettingRules.check(key, value).ifPresent(collector::warned);
                }
            });
        } catch (ScriptException invalid) {
            throw PigExceptions.exception(List.of(invalid), errorCode);
        }
        driver.context().replace(new Settings(wanted));
        lastSynced = wanted;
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
            if (!value.equals(lastSynced.get(key))) {
                context.getProperties().setProperty(key, value);
            }
        });
        lastSynced = values;
    }

    @Override
    public void close() {
        session.close();
    }
}

package org.apache.pig;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.executionengine.ExecJob;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.io.FileLocalizer;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.jspecify.annotations.Nullable;
import trotter.embed.EmbeddedSession;
import trotter.embed.EmbeddingHost;
import trotter.embed.FileMethods;
import trotter.embed.PigExceptions;
import trotter.embed.PigLatinText;
import trotter.language.setting.Setting;
import trotter.language.source.Source;
import trotter.language.syntax.CommandKind;
import trotter.session.Driver;
import trotter.session.outcome.ExitCode;
import trotter.session.script.ScriptRequest;

/** Runs Pig Latin from a Java program. docs/embedding.md gives the rules. One thread at a time may use it. */
public class PigServer {
    public static final String PRETTY_PRINT_SCHEMA_PROPERTY = "pig.pretty.print.schema";

    protected final PigContext pigContext;
    private final EmbeddedSession session;
    private final Driver driver;
    private final FileMethods files;
    private boolean validateEachStatement;
    private boolean debug;

    public PigServer(String mode) throws ExecException, IOException {
        this(ExecTypeProvider.fromString(mode));
    }

    public PigServer(String mode, Properties properties) throws ExecException, IOException {
        this(ExecTypeProvider.fromString(mode), properties);
    }

    public PigServer(Properties properties) throws ExecException, IOException {
        this(ExecTypeProvider.selectExecType(properties), properties);
    }

    public PigServer(ExecType mode) throws ExecException {
        this(mode, EmbeddingHost.properties());
    }

    public PigServer(ExecType mode, Properties properties) throws ExecException {
        this(new PigContext(mode, properties));
    }

    public PigServer(ExecType mode, Configuration configuration) throws ExecException {
        this(new PigContext(mode, configuration));
    }

    public PigServer(PigContext context) throws ExecException {
        this(context, true);
    }

    /** @param connect ignored, because file systems are reached when first used */
    public PigServer(PigContext context, boolean connect) throws ExecException {
        pigContext = context;
        session = EmbeddedSession.open(context);
        driver = session.driver();
        files = new FileMethods(driver.context());
    }

    public PigContext getPigContext() {
        return pigContext;
    }

    /** Trotter's own handle on the session, for the classes that build on this one. */
    protected final EmbeddedSession embeddedSession() {
        return session;
    }

    public void registerQuery(String statements) throws IOException {
        registerQuery(statements, 1);
    }

    /** @param startLine the number that messages give the first line */
    public void registerQuery(String statements, int startLine) throws IOException {
        session.submit("\n".repeat(Math.max(0, startLine - 1)) + statements);
        validate();
    }

    public void registerScript(String file) throws IOException {
        registerScript(file, null, null);
    }

    public void registerScript(String file, @Nullable Map<String, String> parameters) throws IOException {
        registerScript(file, parameters, null);
    }

    public void registerScript(String file, @Nullable List<String> parameterFiles) throws IOException {
        registerScript(file, null, parameterFiles);
    }

    public void registerScript(
            String file, @Nullable Map<String, String> parameters, @Nullable List<String> parameterFiles)
            throws IOException {
        register(ScriptRequest.ofFile(
                file, paramMapToList(parameters), Objects.requireNonNullElse(parameterFiles, List.of())));
    }

    public void registerScript(InputStream script) throws IOException {
        registerScript(script, null, null);
    }

    public void registerScript(InputStream script, @Nullable Map<String, String> parameters) throws IOException {
        registerScript(script, parameters, null);
    }

    public void registerScript(InputStream script, @Nullable List<String> parameterFiles) throws IOException {
        registerScript(script, null, parameterFiles);
    }

    public void registerScript(
            InputStream script, @Nullable Map<String, String> parameters, @Nullable List<String> parameterFiles)
            throws IOException {
        register(ScriptRequest.ofText(
                session.decode(script),
                paramMapToList(parameters),
                Objects.requireNonNullElse(parameterFiles, List.of())));
    }

    protected List<String> paramMapToList(@Nullable Map<String, String> parameters) {
        return parameters == null
                ? List.of()
                : parameters.entrySet().stream()
                        .map(parameter -> parameter.getKey() + "=" + parameter.getValue())
                        .toList();
    }

    private void register(ScriptRequest script) throws IOException {
        session.submit(script, statement -> null);
        validate();
    }

    private void validate() throws FrontendException {
        if (validateEachStatement) {
            session.call(PigExceptions.PARSE, driver::validate);
        }
    }

    /** Whether an error in a relation is thrown at once, and not only when something reads it. */
    public void setValidateEachStatement(boolean validate) {
        validateEachStatement = validate;
    }

    /** Has no effect: a statement is parsed only once in any case. */
    public void setSkipParseInRegisterForBatch(boolean skip) {}

    /** Throws the errors in what has been registered. */
    public void parseAndBuild() throws IOException {
        session.call(PigExceptions.PARSE, driver::validate);
    }

    /** Takes what REGISTER takes, or the name of a jar among the class path's resources. */
    public void registerJar(String path) throws IOException {
        URL resource = PigContext.getClassLoader().getResource(path);
        session.registerJar(
                resource != null && resource.getProtocol().equals("file")
                        ? URI.create(resource.toString()).getPath()
                        : path);
    }

    public void registerCode(String path, @Nullable String language, @Nullable String namespace) throws IOException {
        if (language == null) {
            registerJar(path);
        } else {
            session.submit(PigLatinText.register(path, language, namespace));
        }
    }

    public void registerFunction(String name, FuncSpec function) {
        try {
            session.submit("DEFINE " + name + " " + PigLatinText.function(function) + ";");
        } catch (FrontendException invalid) {
            throw new IllegalArgumentException(invalid.getMessage(), invalid);
        }
    }

    /** Runs the pending STOREs, and then the relation. */
    public Iterator<Tuple> openIterator(String alias) throws IOException {
        return session.rows(alias);
    }

    public ExecJob store(String alias, String location) throws IOException {
        return store(alias, location, null);
    }

    /** Runs at once, with any pending STOREs. A failure is not thrown, but shows in the status of the result. */
    public ExecJob store(String alias, String location, @Nullable String storer) throws IOException {
        Source statement = new Source(
                "query",
                "STORE " + alias + " INTO " + PigLatinText.string(location)
                        + (storer == null ? "" : " USING " + PigLatinText.function(new FuncSpec(storer))) + ";");
        if (driver.hasWaiting()) {
            session.call(PigExceptions.STORE, driver::runBatch);
        }
        return session.call(PigExceptions.STORE, () -> {
                    ExitCode code = driver.submit(statement);
                    return code == ExitCode.SUCCESS ? driver.runBatch() : code;
                })
                .stores()
                .get(0);
    }

    /** From now on STOREs wait for {@link #executeBatch}. The batch starts with no aliases. */
    public void setBatchOn() {
        session.openBatch();
    }

    public boolean isBatchOn() {
        return driver.isInBatch();
    }

    public boolean isBatchEmpty() throws FrontendException {
        return !driver.hasWaiting();
    }

    public List<ExecJob> executeBatch() throws IOException {
        needBatch();
        return session.runBatch();
    }

    public List<ExecJob> executeBatch(boolean parseAndBuild) throws IOException {
        return executeBatch();
    }

    /** Ends the batch, and brings back the aliases from before it. */
    public void discardBatch() throws FrontendException {
        needBatch();
        driver.closeBatch();
    }

    private void needBatch() throws FrontendException {
        if (!isBatchOn()) {
            throw new FrontendException(
                    "there is no batch; call setBatchOn() first", PigExceptions.NO_BATCH, PigException.INPUT);
        }
    }

    /** Prints a relation's schema as DESCRIBE does, and gives it; null if it has none. */
    public @Nullable Schema dumpSchema(String alias) throws IOException {
        Schema schema = session.schema(alias, null);
        session.submit("DESCRIBE " + alias + ";");
        return schema;
    }

    public @Nullable Schema dumpSchemaNested(String alias, String nested) throws IOException {
        Schema schema = session.schema(alias, nested);
        session.submit("DESCRIBE " + alias + "::" + nested + ";");
        return schema;
    }

    public void explain(@Nullable String alias, PrintStream out) throws IOException {
        explain(alias, "text", true, false, out, out, null, null);
    }

    /** There is one plan, which goes to the first stream or, if a folder is given, into that. */
    public void explain(
            @Nullable String alias,
            String format,
            boolean verbose,
            boolean markAsExecuted,
            @Nullable PrintStream out,
            @Nullable PrintStream executionPlan,
            @Nullable File folder,
            @Nullable String suffix)
            throws IOException {
        Source statement = new Source(
                "query",
                "EXPLAIN" + (format.equals("text") ? "" : " -" + format) + (verbose ? "" : " -brief")
                        + (folder == null ? "" : " -out " + PigLatinText.string(folder.getAbsolutePath()))
                        + (alias == null ? "" : " " + alias) + ";");
        session.call(
                PigExceptions.EXPLAIN,
                () -> driver.printingTo(Objects.requireNonNullElse(out, System.out), () -> driver.submit(statement)));
    }

    public Set<String> getAliasKeySet() {
        return driver.aliases().keySet();
    }

    public void printAliases() throws FrontendException {
        session.submit("aliases");
    }

    public void printHistory(boolean numbered) {
        try {
            session.submit(numbered ? "history" : "history -n");
        } catch (FrontendException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public void setDefaultParallel(int tasks) {
        pigContext.getProperties().setProperty("default_parallel", Integer.toString(tasks));
    }

    public void setJobName(String name) {
        pigContext.getProperties().setProperty(Setting.JOB_NAME.key(), PigContext.JOB_NAME_PREFIX + ":" + name);
    }

    public @Nullable String getJobName() {
        return pigContext.getProperties().getProperty(Setting.JOB_NAME.key());
    }

    public void setJobPriority(String priority) {
        pigContext.getProperties().setProperty("job.priority", priority);
    }

    public @Nullable String getJobPriority() {
        return pigContext.getProperties().getProperty("job.priority");
    }

    /** Has no effect on logging, which the program's own configuration decides. */
    public void debugOn() {
        debug = true;
    }

    public void debugOff() {
        debug = false;
    }

    public boolean isDebugOn() {
        return debug;
    }

    public boolean existsFile(String path) throws IOException {
        return files.exists(path);
    }

    public long fileSize(String path) throws IOException {
        return files.size(path);
    }

    public String[] listPaths(String folder) throws IOException {
        session.permit("ls");
        return files.list(folder);
    }

    /** Removes a file or a whole folder, if it is there. */
    public boolean deleteFile(String path) throws IOException {
        session.permit("rmf");
        return files.change(CommandKind.RMF, path);
    }

    public boolean renameFile(String from, String to) throws IOException {
        session.permit("mv");
        return files.change(CommandKind.MV, from, to);
    }

    public boolean mkdirs(String path) throws IOException {
        session.permit("mkdir");
        return files.change(CommandKind.MKDIR, path);
    }

    /** Closes the registered jars, and removes temporary files. */
    public void shutdown() {
        session.close();
        FileLocalizer.deleteTempFiles();
    }
}

package org.apache.pig.pigunit;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.pig.ExecType;
import org.apache.pig.ExecTypeProvider;
import org.apache.pig.PigException;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.pigunit.pig.PigServer;
import org.apache.pig.tools.parameters.ParseException;
import org.jspecify.annotations.Nullable;
import trotter.embed.Overrides;
import trotter.embed.PigExceptions;
import trotter.embed.PigLatinText;
import trotter.language.source.Source;
import trotter.session.script.ScriptRequest;

/** Runs a script for a test, without its STOREs and DUMPs and with any alias replaced. See docs/embedding.md. */
public class PigTest {
    private static final ThreadLocal<PigServer> SERVER = new ThreadLocal<>();
    private static final ThreadLocal<Cluster> CLUSTER = new ThreadLocal<>();

    private final ScriptRequest script;
    private final Map<String, String> overrides = new HashMap<>(Map.of("STORE", "", "DUMP", ""));
    private @Nullable String lastStored;

    public PigTest(String file) throws IOException {
        this(file, null, (String[]) null);
    }

    public PigTest(String file, String @Nullable [] parameters) throws IOException {
        this(file, parameters, (String[]) null);
    }

    public PigTest(String file, String @Nullable [] parameters, String @Nullable [] parameterFiles) throws IOException {
        this(new Source(file, read(new File(file))), parameters, parameterFiles);
    }

    /** The server and the cluster become this thread's. */
    public PigTest(String file, String @Nullable [] parameters, PigServer server, Cluster cluster) throws IOException {
        this(file, parameters);
        SERVER.set(server);
        CLUSTER.set(cluster);
    }

    public PigTest(String[] lines) {
        this(lines, null, null);
    }

    public PigTest(String[] lines, String @Nullable [] parameters) {
        this(lines, parameters, null);
    }

    public PigTest(String[] lines, String @Nullable [] parameters, String @Nullable [] parameterFiles) {
        this(new Source("script", String.join("\n", lines) + "\n"), parameters, parameterFiles);
    }

    private PigTest(Source text, String @Nullable [] parameters, String @Nullable [] parameterFiles) {
        script = ScriptRequest.ofText(
                text,
                parameters == null ? List.of() : List.of(parameters),
                parameterFiles == null ? List.of() : List.of(parameterFiles));
    }

    public static Cluster getCluster() throws ExecException {
        Cluster cluster = CLUSTER.get();
        if (cluster == null) {
            cluster = new Cluster(server().getPigContext());
            CLUSTER.set(cluster);
        }
        return cluster;
    }

    /** The server that this thread's tests share. */
    public static PigServer getPigServer() {
        try {
            return server();
        } catch (ExecException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static PigServer server() throws ExecException {
        PigServer server = SERVER.get();
        if (server == null) {
            server = new PigServer(mode());
            SERVER.set(server);
        }
        return server;
    }

    /** Tests run locally, unless a system property says otherwise. */
    private static ExecType mode() throws ExecException {
        try {
            return ExecTypeProvider.fromString(System.getProperty(
                    "pigunit.exectype",
                    System.getProperty("pigunit.exectype.cluster") == null ? "local" : "mapreduce"));
        } catch (PigException unknown) {
            throw new ExecException(unknown.getMessage(), unknown.getErrorCode(), unknown);
        }
    }

    /** Reads a statement in place of each that assigns the alias, or that starts with the keyword. */
    public void override(String aliasOrKeyword, String statement) {
        overrides.put(aliasOrKeyword, statement);
    }

    /** Brings back the script's own statements, as in {@code unoverride("STORE")}. */
    public void unoverride(String aliasOrKeyword) {
        overrides.remove(aliasOrKeyword);
    }

    public void mockAlias(String alias, String[] lines, String fields) throws IOException {
        mockAlias(alias, lines, fields, "\\t");
    }

    /** Makes an alias load the lines. The fields are as after AS, and the delimiter as between PigStorage's quotes. */
    public void mockAlias(String alias, String[] lines, @Nullable String fields, String delimiter) throws IOException {
        Path file = Files.createTempFile("pigunit-", ".txt");
        file.toFile().deleteOnExit();
        Files.writeString(file, Arrays.stream(lines).map(line -> line + "\n").collect(Collectors.joining()));
        override(
                alias,
                alias + " = LOAD " + PigLatinText.string("file:" + file) + " USING PigStorage('" + delimiter + "')"
                        + (fields == null ? "" : " AS " + fields) + ";");
    }

    protected void registerScript() throws IOException, ParseException {
        register(overrides);
    }

    private void register(Map<String, String> replacements) throws IOException {
        Overrides rewriter = new Overrides(replacements);
        server().registerScript(script, rewriter);
        lastStored = rewriter.lastStored();
    }

    public void runScript() throws IOException, ParseException {
        registerScript();
    }

    public Iterator<Tuple> getAlias(String alias) throws IOException, ParseException {
        registerScript();
        return server().openIterator(alias);
    }

    /** The rows that the script's last STORE would write. */
    public Iterator<Tuple> getAlias() throws IOException, ParseException {
        registerScript();
        if (lastStored == null) {
            throw new FrontendException("the script has no STORE, so name the alias to check", PigExceptions.ITERATE);
        }
        return server().openIterator(lastStored);
    }

    /** The fields of each alias that has a schema, as {@link #mockAlias} takes them. */
    public Map<String, String> getAliasToSchemaMap() throws FrontendException, IOException, ParseException {
        registerWithoutOutput();
        Map<String, String> schemas = new HashMap<>();
        for (String alias : server().getAliasKeySet()) {
            String fields = fieldsIfValid(alias);
            if (fields != null) {
                schemas.put(alias, fields);
            }
        }
        return schemas;
    }

    /**
     * Null for an alias with an error. That matters only if a test reads it, and it may be left over from another test.
     */
    private static @Nullable String fieldsIfValid(String alias) throws ExecException {
        try {
            return server().fields(alias);
        } catch (FrontendException invalid) {
            return null;
        }
    }

    /** Only schemas are wanted, so the real input must not be read even if STORE has been brought back. */
    private void registerWithoutOutput() throws IOException {
        Map<String, String> quiet = new HashMap<>(overrides);
        quiet.putAll(Map.of("STORE", "", "DUMP", "", "ASSERT", ""));
        register(quiet);
    }

    public void assertOutput(String[] expected) throws IOException, ParseException {
        compare(List.of(expected), lines(getAlias()));
    }

    public void assertOutput(String alias, String[] expected) throws IOException, ParseException {
        compare(List.of(expected), lines(getAlias(alias)));
    }

    public void assertOutput(File expected) throws IOException, ParseException {
        compare(read(expected).lines().toList(), lines(getAlias()));
    }

    public void assertOutput(String alias, File expected) throws IOException, ParseException {
        compare(read(expected).lines().toList(), lines(getAlias(alias)));
    }

    public void assertOutput(String inputAlias, String[] input, String alias, String[] expected)
            throws IOException, ParseException {
        assertOutput(inputAlias, input, alias, expected, "\\t");
    }

    /** Gives the input alias these lines under its own schema, and checks the other alias. */
    public void assertOutput(String inputAlias, String[] input, String alias, String[] expected, String delimiter)
            throws IOException, ParseException {
        registerWithoutOutput();
        mockAlias(inputAlias, input, server().fields(inputAlias), delimiter);
        assertOutput(alias, expected);
    }

    public void assertOutputAnyOrder(String[] expected) throws IOException, ParseException {
        compare(sorted(List.of(expected)), sorted(lines(getAlias())));
    }

    public void assertOutputAnyOrder(String alias, String[] expected) throws IOException, ParseException {
        compare(sorted(List.of(expected)), sorted(lines(getAlias(alias))));
    }

    private void compare(List<String> expected, List<String> actual) {
        assertEquals(String.join("\n", expected), String.join("\n", actual));
    }

    protected void assertEquals(String expected, String actual) {
        if (!expected.equals(actual)) {
            throw new AssertionError(Mismatch.explain(expected, actual));
        }
    }

    private static List<String> lines(Iterator<Tuple> rows) {
        List<String> lines = new ArrayList<>();
        rows.forEachRemaining(row -> lines.add(row.toString()));
        return lines;
    }

    private static List<String> sorted(List<String> lines) {
        return lines.stream().sorted().toList();
    }

    private static String read(File file) throws IOException {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
        }
    }
}

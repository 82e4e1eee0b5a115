package org.apache.pig;

import static org.apache.pig.builtin.mock.Storage.bag;
import static org.apache.pig.builtin.mock.Storage.tuple;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.executionengine.ExecJob;
import org.apache.pig.builtin.mock.Storage;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.PigStatsUtil;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.apache.pig.tools.pigstats.ScriptState;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs as teams write them. Apache Pig gives the same answers, except where a test's name says otherwise. */
class PigServerTest {
    @TempDir
    Path folder;

    private PigServer pig;

    /** A function on the program's own class path. */
    public static class Shout extends EvalFunc<String> {
        private final String ending;

        public Shout(String ending) {
            this.ending = ending;
        }

        @Override
        public String exec(Tuple input) throws IOException {
            PigStatusReporter.getInstance().incrCounter("shouts", "made", 1);
            if (ending.isEmpty()) {
                throw new IOException("no ending");
            }
            return ((String) input.get(0)).toUpperCase(Locale.ROOT) + ending;
        }
    }

    @BeforeEach
    void start() throws IOException {
        Files.writeString(folder.resolve("in"), "a\t1\nb\t2\n");
        pig = new PigServer(ExecType.LOCAL);
        pig.registerQuery("cd " + folder);
        pig.registerQuery("a = LOAD 'in' AS (n:chararray, v:int);");
    }

    @AfterEach
    void stop() {
        pig.shutdown();
    }

    private static List<Tuple> all(Iterator<Tuple> rows) {
        List<Tuple> all = new ArrayList<>();
        rows.forEachRemaining(all::add);
        return all;
    }

    private static InputStream script(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void rowsKeepTheirTypesAndOutliveTheServer() throws IOException {
        pig.registerQuery(
                "g = GROUP a ALL; t = FOREACH g GENERATE SUM(a.v), a.n, ['k'#1.5], (bigdecimal) '0.10', null;");
        Iterator<Tuple> rows = pig.openIterator("t");
        pig.shutdown();
        assertThat(all(rows))
                .containsExactly(
                        tuple(3L, bag(tuple("a"), tuple("b")), Map.of("k", 1.5), new BigDecimal("0.10"), null));
    }

    @Test
    void aQueryHasNoParameters() throws IOException {
        pig.registerQuery("d = FOREACH (LIMIT a 1) GENERATE '$x', $1;");
        assertThat(all(pig.openIterator("d"))).containsExactly(tuple("$x", 1));
    }

    @Test
    void aScriptTakesParametersWhichEndWithIt() throws IOException {
        Files.writeString(folder.resolve("values"), "least=2\n");
        pig.registerScript(
                script("b = FILTER a BY v >= $least; STORE b INTO '$out';"), Map.of("out", "big"), List.of("values"));
        assertThat(folder.resolve("big/part-m-00000")).hasContent("b\t2");
        assertThatThrownBy(() -> pig.registerScript(script("c = LOAD '$out';")))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("undefined parameter 'out'");
    }

    @Test
    void storeGivesAJobWhoseResultsAreReadBack() throws IOException {
        ExecJob job = pig.store("a", "it's out", "PigStorage(',')");
        assertThat(job.getStatus()).isEqualTo(ExecJob.JOB_STATUS.COMPLETED);
        assertThat(job.getAlias()).isEqualTo("a");
        assertThat((Object) job.getResults().next()).isEqualTo(tuple(new DataByteArray("a"), new DataByteArray("1")));
        assertThat(job.getStatistics().getNumberRecords("it's out")).isEqualTo(2);
        assertThat(PigStats.get()).isSameAs(job.getStatistics());
        assertThatThrownBy(() -> pig.store("a", "it's out"))
                .isInstanceOf(PigException.class)
                .hasMessageContaining("exists");
    }

    @Test
    void aBatchWaitsAndReportsEachStore() throws IOException {
        pig.setBatchOn();
        pig.registerQuery("a = LOAD 'in'; gone = LOAD 'absent'; STORE a INTO 'one'; STORE gone INTO 'two';");
        assertThat(pig.deleteFile("one")).isTrue();
        assertThat(pig.isBatchEmpty()).isFalse();
        assertThat(pig.existsFile("one")).isFalse();
        List<ExecJob> jobs = pig.executeBatch();
        assertThat(jobs)
                .extracting(ExecJob::getStatus)
                .containsExactly(ExecJob.JOB_STATUS.COMPLETED, ExecJob.JOB_STATUS.FAILED);
        assertThat(jobs.get(1).getException()).isInstanceOf(ExecException.class).hasMessageContaining("absent");
        pig.discardBatch();
        assertThat(pig.dumpSchema("a")).hasToString("{n: chararray,v: int}");
        assertThatThrownBy(pig::executeBatch)
                .isInstanceOf(FrontendException.class)
                .hasMessageContaining("setBatchOn");
    }

    @Test
    void unlikeApachePigAFailedStoreInAQueryIsThrown() throws IOException {
        pig.registerQuery("gone = LOAD 'absent';");
        assertThatThrownBy(() -> pig.registerQuery("STORE gone INTO 'out';"))
                .isInstanceOf(FrontendException.class)
                .hasMessageContaining("absent");
        pig.getPigContext().getProperties().setProperty("pig.checks", "lenient");
        pig.registerQuery("STORE gone INTO 'out';");
        assertThat(PigStats.get().getReturnCode()).isEqualTo(2);
    }

    @Test
    void mistakesCarryTheirDiagnostics() throws IOException {
        assertThatThrownBy(() -> pig.registerQuery("a = FILTER a BYE v > 1;", 7))
                .isInstanceOf(FrontendException.class)
                .hasMessageContaining("query:7:14");
        pig.registerQuery("b = FILTER a BY vv > 1;");
        assertThatThrownBy(() -> pig.openIterator("b"))
                .isInstanceOfSatisfying(
                        FrontendException.class,
                        failure -> assertThat(failure.getErrorCode()).isEqualTo(1066))
                .hasMessageContaining("no field 'vv'");
        pig.setValidateEachStatement(true);
        assertThatThrownBy(() -> pig.registerQuery("c = FILTER a BY ww > 1;")).hasMessageContaining("no field 'ww'");
        assertThatThrownBy(() -> pig.dumpSchema("nope")).isInstanceOf(FrontendException.class);
        assertThatThrownBy(() -> pig.registerJar("no.jar")).isInstanceOf(ExecException.class);
        assertThatThrownBy(() -> new PigServer("what")).isInstanceOf(PigException.class);
        assertThat(all(pig.openIterator("a"))).hasSize(2);
    }

    @Test
    void theProgramsOwnFunctionsRunAndCount() throws IOException {
        pig.registerFunction("shout", new FuncSpec(Shout.class.getName(), "'!"));
        pig.setBatchOn();
        pig.registerQuery("b = FOREACH (LOAD 'in' AS (n:chararray)) GENERATE shout(n);");
        assertThat(all(pig.openIterator("b"))).containsExactly(tuple("A'!"), tuple("B'!"));
        JobStats job =
                pig.store("b", "out").getStatistics().getJobGraph().getJobList().get(0);
        assertThat(job.getHadoopCounters().findCounter("shouts", "made").getValue())
                .isEqualTo(2);
    }

    @Test
    void emptyStatisticsLeaveTheScriptsStateAlone() {
        ScriptState state = ScriptState.get();
        assertThat(PigStatsUtil.getEmptyPigStats().getNumberJobs()).isZero();
        assertThat(ScriptState.get()).isSameAs(state);
    }

    @Test
    void aFunctionsOwnExceptionIsTheRootCause() throws IOException {
        pig.registerFunction("shout", new FuncSpec(Shout.class.getName(), ""));
        pig.registerQuery("b = FOREACH a GENERATE shout(n);");
        assertThatThrownBy(() -> pig.openIterator("b"))
                .isInstanceOf(FrontendException.class)
                .hasRootCauseMessage("no ending");
    }

    @Test
    void mockStorageHoldsInputAndOutput() throws IOException {
        Storage.Data data = Storage.resetData(pig);
        data.set("people", "name:chararray, age:int", tuple("Ada", 36), tuple("Bo", 7));
        pig.registerQuery(
                "adults = FILTER (LOAD 'people' USING mock.Storage()) BY age >= 18; STORE adults INTO 'adults' USING mock.Storage();");
        assertThat(data.get("adults")).containsExactly(tuple("Ada", 36));
        assertThat(data.getSchema("adults")).isEqualTo(Storage.schema("name:chararray, age:int"));
        assertThat(all(pig.store("adults", "again", "mock.Storage").getResults()))
                .containsExactly(tuple("Ada", 36));
    }

    @Test
    void settingsAndPropertiesAgree() throws IOException {
        pig.registerQuery("SET colour red;");
        assertThat(pig.getPigContext().getProperties()).containsEntry("colour", "red");
        pig.getPigContext().getProperties().setProperty("pig.checks", "sometimes");
        assertThatThrownBy(() -> pig.openIterator("a"))
                .isInstanceOf(FrontendException.class)
                .hasMessageContaining("pig.checks");
    }

    @Test
    void explainAndNestedSchemas() throws IOException {
        pig.registerQuery("g = FOREACH (GROUP a BY n) { big = FILTER a BY v > 1; GENERATE COUNT(big); }");
        ByteArrayOutputStream plan = new ByteArrayOutputStream();
        pig.explain("g", new PrintStream(plan, true, StandardCharsets.UTF_8));
        assertThat(plan.toString(StandardCharsets.UTF_8)).contains("'in'");
        assertThat(pig.dumpSchemaNested("g", "big")).hasToString("{n: chararray,v: int}");
        assertThat(pig.getAliasKeySet()).containsExactly("a", "g");
    }

    @Test
    void fileHelpers() throws IOException {
        pig.mkdirs("d/e");
        pig.renameFile("in", "d/moved");
        assertThat(pig.listPaths("d")).containsExactly("file:" + folder + "/d/e", "file:" + folder + "/d/moved");
        assertThat(pig.fileSize("d/moved")).isEqualTo(8);
        pig.deleteFile("d");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void forbiddenCommandsAreRefusedUntilTheProgramAllowsThem() throws IOException {
        pig.getPigContext().getProperties().setProperty("pig.blacklist", "rm,mv,mkdir,ls,register,store");
        pig.registerQuery("SET pig.blacklist 'kill';");
        List<ThrowingCallable> calls = List.of(
                () -> pig.deleteFile("in"),
                () -> pig.renameFile("in", "moved"),
                () -> pig.mkdirs("new"),
                () -> pig.listPaths("."),
                () -> pig.registerJar("absent.jar"),
                () -> pig.store("a", "out"),
                () -> pig.openIterator("a"));
        calls.forEach(call ->
                assertThatThrownBy(call).isInstanceOf(IOException.class).hasMessageContaining("is not permitted"));
        pig.getPigContext().getProperties().remove("pig.blacklist");
        assertThat(pig.deleteFile("in")).isTrue();
    }
}

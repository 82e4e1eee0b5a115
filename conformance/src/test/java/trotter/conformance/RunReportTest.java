package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.language.setting.Setting;

/** What {@code -report} says of a run, and what it does to files. */
class RunReportTest {
    private static final String LOADS =
            "a = LOAD 'a' AS (n:int, k:int, s:chararray);\nb = LOAD 'b' AS (id:int, v:int);\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.write(
                folder.resolve("a"),
                IntStream.range(0, 5000)
                        .mapToObj(n -> n + "\t" + n % 10 + "\tx y" + n % 3)
                        .toList());
        Files.write(
                folder.resolve("b"),
                IntStream.range(0, 7).mapToObj(n -> n + "\t" + n % 2).toList());
    }

    private Run run(String script, String... flags) throws IOException {

        List<String> arguments = new ArrayList<>(List.of("-report", "r.json", "-report", "r.html"));
        arguments.addAll(List.of(flags));
        return Run.ofScript(folder, script, arguments);
    }

    private JsonNode report() throws IOException {
        return new ObjectMapper().readTree(folder.resolve("r.json").toFile());
    }

    private JsonNode step(String alias) throws IOException {
        return report().findParents("operator").stream()
                .filter(step -> step.get("alias").asText().equals(alias))
                .findFirst()
                .orElseThrow();
    }

    /** Each statement's count is compared with the rows that DUMP prints of it. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "c = FILTER a BY n > 9; d = FILTER c BY k > 2; z = FOREACH d GENERATE n;",
                "c = JOIN a BY k, b BY id; d = FILTER c BY n > 99 AND v == 1 AND n > v; z = DISTINCT d;",
                "c = GROUP a BY k; d = FILTER c BY SUM(a.n) > 1250000; z = FOREACH d { u = DISTINCT a.s; GENERATE COUNT(u); };",
                "c = GROUP a BY k; z = FOREACH c { o = ORDER a BY n; l = LIMIT o 2; GENERATE FLATTEN(l); };",
                "c = ORDER a BY n DESC; d = FOREACH c GENERATE n + 1; z = LIMIT d 5;",
                "c = FILTER a BY k > 1; d = LIMIT c 50; z = LIMIT d 5;",
                "c = FOREACH a GENERATE n, FLATTEN(TOKENIZE(s)) AS w; d = FILTER c BY w == 'x'; z = FILTER d BY n < 7;",
                "SPLIT a INTO c IF k < 2, d IF k > 6; e = UNION c, d; f = RANK e BY n; z = FILTER f BY n > 70;",
                "c = UNION a, a; d = FILTER c BY k == 1; z = COGROUP d BY k INNER, b BY id;",
                "c = JOIN a BY k, b BY id USING 'skewed'; z = UNION ONSCHEMA b, c;",
                "c = CUBE b BY CUBE(v); d = FOREACH c GENERATE COUNT(cube) AS m; z = CROSS d, b;"
            })
    void noCountIsWrong(String statements) throws IOException {
        for (String small : List.of("1000000", "0")) {
            assertThat(run(LOADS + statements + "\nDUMP z;", "-D" + Setting.SMALL_INPUT_BYTES.key() + "=" + small)
                            .exitCode())
                    .isZero();
            assertThat(step("z").at("/rowsOut/exact").asBoolean()).isTrue();
            for (JsonNode step : report().findParents("operator")) {
                long rows = Run.in(
                                folder,
                                "-e",
                                LOADS + statements + "DUMP " + step.get("alias").asText() + ";")
                        .out()
                        .lines()
                        .count();
                JsonNode counted = step.get("rowsOut");
                assertThat(counted.path("count").asLong())
                        .as("%s", step)
                        .isBetween(counted.path("exact").asBoolean() ? rows : 0, rows);
                assertThat(counted.path("exact").asBoolean()
                                || !step.get("notes").isEmpty())
                        .as("explained: %s", step)
                        .isTrue();
            }
        }
    }

    @Test
    void rewrittenStatementsSayHowTheyRan() throws IOException {
        run(
                LOADS
                        + "c = FILTER a BY n >= 1000; d = FILTER c BY n < 4000; j = JOIN d BY k, b BY id; z = FILTER j BY v == 1; DUMP z;");
        assertThat(step("a").get("rowsOut")).hasToString("{\"count\":5000,\"exact\":true}");
        assertThat(step("c").get("rowsOut").isNull()).isTrue();
        assertThat(step("c").get("ranWith")).isEqualTo(step("d").get("id"));
        assertThat(step("d").get("dropped")).hasToString("{\"rows\":2000,\"of\":5000,\"exact\":true}");
        assertThat(step("j").get("rowsOut").isNull()).isTrue();
        assertThat(step("z").get("asRun").findValuesAsText("count")).containsExactly("7", "3");
        assertThat(step("z").at("/rowsOut/count").asLong()).isEqualTo(900);
    }

    /** Both later filters move to the join's inputs, but only the last reaches the side that the first one is on. */
    @Test
    void aMergedFilterNamesTheStatementThatDidItsWork() throws IOException {
        run(LOADS + """
                c = FOREACH a GENERATE n AS m, k AS v; j = JOIN a BY n, c BY m; first = FILTER j BY k > 0;
                other = FILTER first BY v > 0; z = FILTER other BY k > 1; DUMP z; DUMP a;
                """);
        assertThat(step("first").get("ranWith")).isEqualTo(step("z").get("id"));
        assertThat(step("other").get("ranWith").isNull()).isTrue();
    }

    @Test
    void aCogroupThatRanAsAJoinSaysSo() throws IOException {
        run(LOADS + """
                c = FOREACH a GENERATE n; g = COGROUP a BY n, c BY n; f = FILTER g BY COUNT(c) > 0;
                z = FOREACH f GENERATE FLATTEN(a); STORE z INTO 'out';
                """, "-D" + Setting.SMALL_INPUT_BYTES.key() + "=0");
        assertThat(step("g").get("rowsOut").isNull()).isTrue();
        assertThat(step("g").toString()).contains("it ran as a join");
        assertThat(step("z").at("/rowsOut/count").asLong())
                .isEqualTo(step("a").at("/rowsOut/count").asLong())
                .isPositive();
    }

    @Test
    void spillIsChargedToItsStep() throws IOException {
        run(
                LOADS + "c = CROSS a, b; z = ORDER c BY s; STORE z INTO 'out';",
                "-D" + Setting.MEMORY_BYTES.key() + "=65536");
        assertThat(step("z").get("spilledBytes").asLong()).isPositive();
        assertThat(report().findParents("operator").stream()
                        .mapToLong(step -> step.get("spilledBytes").asLong())
                        .sum())
                .isEqualTo(report().at("/jobs/0/spilledBytes").asLong());
    }

    @Test
    void aFailureNamesItsStepInsideAMacro() throws IOException {
        Files.writeString(
                folder.resolve("m.pig"), "DEFINE read() RETURNS r {\n$r = LOAD 'a' AS (n:int, k:int, s:int);\n};");
        assertThat(run("IMPORT 'm.pig';\nSET pig.checks.values 'stop';\nc = read();\nSTORE c INTO 'out';")
                        .exitCode())
                .isEqualTo(2);
        assertThat(step("c").get("status").asText()).isEqualTo("failed");
        assertThat(report().at("/errors/0/step")).isEqualTo(step("c").get("id"));
        assertThat(step("c").get("position").findValuesAsText("line")).containsExactly("2", "3");
        assertThat(report().get("listings").findValuesAsText("file")).containsExactly("script.pig", "m.pig");
    }

    @Test
    void mistakesMissingInputsAndPipedStatementsAreReported() throws IOException {
        assertThat(run(LOADS + "c = FILTER a BY nn > 1; DUMP c;").exitCode()).isEqualTo(6);
        assertThat(report().at("/errors/0/position/line").asInt()).isEqualTo(3);
        run("c = LOAD 'absent'; STORE c INTO 'one'; STORE c INTO 'two';");
        assertThat(report().at("/errors/0/step")).isEqualTo(step("c").get("id"));
        Run.withInput(folder, LOADS + "DUMP b;\nDUMP b;\n", "-report", "r.json");
        assertThat(report().get("jobs")).hasSize(2);
        assertThat(report().at("/listings/0/lines/3").asText()).isEqualTo("DUMP b;");
    }

    @Test
    void aStoppedRunIsReported() throws Exception {
        String script = LOADS + "c = STREAM b THROUGH `sh -c 'touch started; sleep 600'`; STORE c INTO 'out';";
        try (Running pig = Running.start(folder, List.of(), List.of(), List.of("-report", "r.json", "-e", script))) {
            pig.await(() -> Files.exists(folder.resolve("started")));
            pig.signal("TERM");
            pig.finish();
        }
        assertThat(report().get("status").asText()).isEqualTo("stopped");
        assertThat(step("c").get("rowsOut").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"absent/r.html", "r.txt", "data.json", "link.html"})
    void aBadPathIsRefusedBeforeAnythingRuns(String path) throws IOException {
        Files.writeString(folder.resolve("data.json"), "{}");
        Files.createSymbolicLink(folder.resolve("link.html"), folder.resolve("a"));
        Run run = Run.in(folder, "-report", path, "-e", LOADS + "DUMP b;");
        assertThat(run.exitCode()).isEqualTo(7);
        assertThat(run.err()).contains("cannot write the report '" + path + "'");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void anEarlierReportThatIsAnInputStays() throws IOException {
        run(LOADS + "DUMP b;");
        JsonNode earlier = report();
        assertThat(run("c = LOAD '*.json' USING TextLoader(); DUMP c;").exitCode())
                .isEqualTo(5);
        assertThat(report()).isEqualTo(earlier);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SHOW b;",
                "SHOW;",
                "c = FOREACH b GENERATE id, LAG(v) OVER (ORDER BY id), SUM(v) OVER (PARTITION BY v); SUMMARIZE c; SHOW c 2;",
                "c = LIMIT (ORDER b BY v) 3; SHOW c; SHOW c; STORE c INTO 'out'; SHOW b;",
                "=> FILTER b BY v == 1; SHOW @; DUMP @;",
                "DEFINE m(r) RETURNS void { c = DISTINCT $r; SHOW c; STORE c INTO 'out'; }; m(b);",
                "c = LIMIT b 1; d = FOREACH b GENERATE c.v; SHOW d; DUMP d;",
                "SPLIT b INTO c IF v == 1, d OTHERWISE; ASSERT c BY v == 1; SHOW d;",
                "STORE (FILTER b BY v == 1) INTO 'out'; ASSERT (LIMIT b 1) BY v < 9;",
                "c = b; DESCRIBE c; EXPLAIN c; ILLUSTRATE c; SHOW c; aliases; history",
                "c = CUBE b BY ROLLUP(id, v); d = RANK c; e = STREAM d THROUGH `cat`; SHOW e;"
            })
    void everyStatementCanBeReported(String statements) throws IOException {
        run(LOADS + statements).succeeded();
        assertThat(report().get("status").asText()).isEqualTo("succeeded");
        assertThat(report().findValuesAsText("operator").contains("SHOW")).isEqualTo(statements.contains("SHOW"));
        assertThat(folder.resolve("r.html")).content().doesNotContain("_inline", "RESERVED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DUMP z;", "STORE z INTO 'z'; STORE b INTO 'copy';"})
    void theStepsThatFeedAJobJarAreShown(String outputs) throws IOException {
        new JarOutputStream(Files.newOutputStream(folder.resolve("empty.jar")), new Manifest()).close();
        run(LOADS + "c = FILTER b BY v == 1; z = MAPREDUCE 'empty.jar' STORE c INTO 'i' LOAD 'o';" + outputs);
        assertThat(step("c").at("/rowsOut/count").asLong()).isEqualTo(3);
        assertThat(step("c").get("status").asText()).isEqualTo("succeeded");
    }
}

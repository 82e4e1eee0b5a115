package trotter.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.language.plan.Filter;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.Source;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Schema;
import trotter.session.analysis.AnalysedStatement;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.analysis.ScriptAnalysis;
import trotter.session.outcome.ExitCode;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;

/** {@link Session#analyse}, as an editor uses it. */
class ScriptAnalysisTest {
    private static final String LOAD = "a = LOAD 'in' AS (n:int, s:chararray);\n";

    @TempDir
    Path folder;

    @Test
    void givesPlansSchemasAndSinks() {
        ScriptAnalysis analysis = analyse(LOAD + "b = FILTER a BY n > 1; STORE b INTO 'out';");
        assertThat(analysis.diagnostics()).isEmpty();
        assertThat(schemas(analysis).get("b")).hasToString("{n: int,s: chararray}");
        assertThat(analysis.statements().get(2).sinks().get(0).input())
                .isInstanceOf(Filter.class)
                .isSameAs(analysis.statements().get(1).plans().get("b"));
    }

    @Test
    void aBrokenStatementLeavesTheRestAnalysed() {
        ScriptAnalysis analysis = analyse(LOAD + """
            b = FILTER a n > 1;
            c = FOREACH b GENERATE x, y AS z:long, FLATTEN(t) AS (p, q);
            d = FOREACH a GENERATE nn, s;
            e = GROUP d BY s;
            run absent.pig
            f = FOREACH a GENERATE n + s;
            DUMP c; DUMP e; DUMP f;
            """);
        assertThat(errorLines(analysis)).containsExactly(2, 4, 7);
        assertThat(analysis.exitCode()).isEqualTo(ExitCode.INVALID);
        Map<String, Schema> schemas = schemas(analysis);
        assertThat(schemas.get("b")).isEqualTo(Schema.UNRESOLVED);
        assertThat(schemas.get("c")).hasToString("{x: bytearray,z: long,p: bytearray,q: bytearray}");
        assertThat(schemas.get("d").typeAt(0)).isEqualTo(ByteArrayType.UNRESOLVED);
        assertThat(schemas.get("e")).hasToString("{group: chararray,d: {(nn: bytearray,s: chararray)}}");
        assertThat(analysis.statements().get(4).plans()).isEmpty();
    }

    @Test
    void aMissingFunctionSilencesOnlyWhatDependsOnItsType() {
        ScriptAnalysis analysis = analyse(LOAD + """
            b = FOREACH a GENERATE com.x.F(s) AS t, s;
            c = FOREACH b GENERATE t + t AS sum, s;
            follows = FOREACH c GENERATE sum % sum;
            misspelt = FOREACH c GENERATE summ;
            d = FOREACH c GENERATE s;
            apart = FOREACH d GENERATE s + 1;
            DUMP follows; DUMP misspelt; DUMP apart;
            """);
        assertThat(schemas(analysis).get("c").typeAt(0)).isEqualTo(ByteArrayType.UNRESOLVED);
        assertThat(errorLines(analysis)).containsExactly(5, 7);
        assertThat(analysis.statements())
                .extracting(AnalysedStatement::resolved)
                .startsWith(true, false, false, false, false, false, true);
    }

    @Test
    void aMissingInputOrParameterIsNoError() {
        ScriptAnalysis analysis = analyse("""
            a = LOAD '$IN' USING AvroStorage();
            b = FOREACH a GENERATE name, $EXTRA AS extra;
            STORE b INTO '$OUT';
            """);
        assertThat(analysis.exitCode()).isEqualTo(ExitCode.SUCCESS);
        assertThat(analysis.missingParameters()).containsExactly("IN", "EXTRA", "OUT");
        assertThat(analysis.diagnostics()).extracting(Diagnostic::cause).containsExactly(Diagnostic.Cause.UNCHECKED);
        assertThat(schemas(analysis).get("a")).isEqualTo(Schema.UNRESOLVED);
        assertThat(schemas(analysis).get("b")).hasToString("{name: bytearray,extra: bytearray}");
    }

    @Test
    void anUntrustedScriptRunsNothing() throws IOException {
        Path source = Files.writeString(folder.resolve("Trap.java"), """
            public class Trap extends org.apache.pig.EvalFunc<String> {
                public Trap() throws Exception { new java.io.File("%s").createNewFile(); }
                public String exec(org.apache.pig.data.Tuple input) { return ""; }
            }
            """.formatted(folder.resolve("java")));
        Path classes = Files.createDirectory(folder.resolve("classes"));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), source.toString()))
                .isZero();
        Files.writeString(folder.resolve("f.py"), "open('python', 'w')\n");
        List<Path> before = files();
        String call = LOAD + "b = FOREACH a GENERATE Trap(s); STORE b INTO 'out';\n";
        ScriptAnalysis analysis = analyse("""
            %declare DAY `touch backtick`
            REGISTER Trap.java;
            REGISTER classes;
            REGISTER 'f.py' USING streaming_python AS f;
            SET pig.additional.jars 'classes';
            sh touch shell
            rmf f.py
            """ + call);
        assertThat(files()).isEqualTo(before);
        assertThat(errorLines(analysis)).isEmpty();
        assertThat(analysis.skippedBackticks()).hasSize(1);

        analyse("SET pig.additional.jars 'classes';\n" + call, AnalysisPolicy.OFFLINE);
        assertThat(folder.resolve("java")).exists();
    }

    @Test
    void theSessionKeepsItsAliasesSettingsAndFolder() {
        try (Session session = session()) {
            session.runInteractively(new Source("stdin", LOAD));
            ScriptAnalysis analysis =
                    session.analyse(request("SET x 1;\ncd /\nb = LIMIT a 1;"), AnalysisPolicy.UNTRUSTED);
            assertThat(schemas(analysis).get("b")).hasToString("{n: int,s: chararray}");
            Driver driver = session.newDriver();
            assertThat(driver.aliases()).containsOnlyKeys("a");
            assertThat(driver.context().settings().values()).doesNotContainKey("x");
            assertThat(driver.context().folder()).isEqualTo(folder.toString());
        }
    }

    private ScriptAnalysis analyse(String script) {
        return analyse(script, AnalysisPolicy.UNTRUSTED);
    }

    private ScriptAnalysis analyse(String script, AnalysisPolicy policy) {
        try (Session session = session()) {
            return session.analyse(request(script), policy);
        }
    }

    private Session session() {
        Host host = Host.silent(folder, Map.of("HOME", folder.toString(), "PATH", System.getenv("PATH")));
        return new Session(host, Settings.DEFAULTS, error -> {});
    }

    private static ScriptRequest request(String script) {
        return ScriptRequest.ofText(new Source("script.pig", script), List.of(), List.of());
    }

    private static Map<String, Schema> schemas(ScriptAnalysis analysis) {
        Map<String, Schema> schemas = new HashMap<>();
        analysis.statements().forEach(statement -> schemas.putAll(statement.schemas()));
        return schemas;
    }

    private static List<Integer> errorLines(ScriptAnalysis analysis) {
        return analysis.diagnostics().stream()
                .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                .map(error -> error.span().line())
                .toList();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.sorted().toList();
        }
    }
}

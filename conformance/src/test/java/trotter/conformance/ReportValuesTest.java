package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.EvalFunc;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.data.Tuple;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The values that a report leaves out. Each of them has {@code hush} in it, and none has a name that gives it away. */
public class ReportValuesTest {
    private static final String START = "a = LOAD 'in' AS (k:int, s:chararray);\n";

    @TempDir
    Path folder;

    /** A storer that takes anything. */
    public static class Db extends PigStorage {
        public Db(String argument) {}
    }

    /** A function that fails with the last part of its constructor's argument. */
    public static class Login extends EvalFunc<String> {
        private final String address;

        public Login() {
            this("");
        }

        public Login(String address) {
            this.address = address;
        }

        @Override
        public String exec(Tuple input) throws IOException {
            throw new IOException("refused " + address.substring(address.indexOf('=') + 1));
        }
    }

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("in"), "1\tx\n");
        Files.writeString(folder.resolve("empty.pig"), "");
        Files.writeString(folder.resolve("m.macro"), qualified("DEFINE f @Login('hush-import');\n"));
    }

    private static String qualified(String script) {
        return script.replaceAll("@(Db|Login)", "trotter.conformance.ReportValuesTest\\\\\\$$1");
    }

    /** The text of both formats. */
    private String reports(String statements, String... flags) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-report", "r.json", "-report", "r.html"));
        arguments.addAll(List.of(flags));
        Run run = Run.ofScript(folder, START + qualified(statements) + "\n", arguments);
        assertThat(run.err()).doesNotContain("internal error", "no function");
        return Files.readString(folder.resolve("r.json")) + Files.readString(folder.resolve("r.html"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "STORE a INTO 'o' USING @Db('hush');",
                "STORE a INTO 'o' USING @Db /* why */ (\n'it\\'s hush');",
                "DEFINE f @Login('db;x=hush-1'); b = FOREACH a GENERATE f(k); DUMP b;",
                "DEFINE SIZE @Login(); b = FOREACH a GENERATE SIZE('hush-1'); DUMP b;",
                "b = FOREACH a GENERATE k AS\nshow, @Login(CONCAT(s, 'hush')); DUMP b;",
                "b = FOREACH a GENERATE @Login('hush" + "-and-more-and-more-and-more-and-more-and-more-and-more"
                        + "-and-more-and-more-and-more-and-more-and-more-and-more-and-more-and-more'); DUMP b;",
                "IMPORT 'm.macro'; b = FOREACH a GENERATE f(k); DUMP b;",
                "DEFINE m(r, x) RETURNS o { $o = FOREACH $r GENERATE @Login('$x'); }; b = m(a, 'hush'); DUMP b;",
                "DEFINE m(x) RETURNS o { $o = LOAD '$x'; }; b = m('hush'); DUMP b;",
                "%default u hush\nb = LOAD 'absent/$u'; DUMP b;",
                "%declare u 'one\nhush'",
                "%declare u `echo hush; false`",
                "%declare u 'a hush b'\nb = FILTER a BY $u;",
                "SET a.b 'hush';",
                "SET a.b=hush",
                "SET a.b hush hush",
                "b = FILTER a BY k > 1\nSET a.b 'hush';",
                "run -param u=hush empty.pig",
                "exec -param 'u=a hush' -param v = hush empty.pig",
                "sh false -p hush",
                "sh false --word hush",
                "fs -D a.b=hush -ls",
                "b = STREAM a THROUGH `false -phush`; DUMP b;",
                "DEFINE c `curl -H \"Authorization: Bearer hush\" x`;",
                "b = MAPREDUCE 'x.jar' STORE a INTO 'i' LOAD 'o' `export\n  --word hush`;",
                "b = LOAD 'none://me:a/hush@host/x'; DUMP b;",
                "b = LOAD 'none://host/x?sig=hush'; DUMP b;",
                "REGISTER none://me:hush@host/x.jar",
                "b = FILTER a BY s == 'jdbc:oracle:thin:me/hush@db' OR s == 'host=db word = hush';",
                "b = FILTER a BY s == '{\"word\": \"hush\"}';",
                "-- SET a.b hush",
                "/* STORE a INTO 'o'\n USING Db('hush'); */",
                "-- word=hush",
                "STORE a INTO 'o' USING Db('hush);"
            })
    void valuesInTheScriptAreLeftOut(String statements) throws IOException {
        assertThat(reports(statements)).doesNotContain("hush").contains("***");
    }

    @Test
    void valuesFromOutsideAreLeftOut() throws IOException {
        Files.writeString(folder.resolve("p.params"), "Q=hush-2\n");
        String reports = reports(
                "STORE a INTO 'out/$P'; exec;\nASSERT a BY k < 0, 'counts $P $Q hush-3';",
                "-p",
                "P=hush-1",
                "-m",
                "p.params",
                "-Da.b=hush-3");
        assertThat(reports).doesNotContain("hush").contains("\"location\" : \"out/$P\"", "counts $P $Q ***");
    }

    @Test
    void aFailedCommandOrAWrongLineAmongTheParametersIsLeftOut() throws IOException {
        Files.writeString(folder.resolve("values.pig"), "P=hush\nwrong\n");
        assertThat(reports("", "-p", "P=`false hush`")).doesNotContain("hush");
        assertThat(reports("", "-m", "values.pig")).doesNotContain("hush");
    }

    @Test
    void theRestOfTheScriptIsShown() throws IOException {
        String plain = """
                -- Counts the day's rows (all of them), as before.
                SET job.name 'passwords';
                SET a.b '$P';
                tokens = FILTER a BY s IN ('x', 'y') AND UPPER(s) != 'secret';
                STORE tokens INTO 'out/day=1' USING PigStorage(',');
                rmf other""";
        assertThat(reports(plain, "-p", "P=1")).contains(plain.split("\n")).contains("\"location\" : \"out/day=1\"");
    }

    @Test
    void valuesAreShownWhenAskedFor() throws IOException {
        assertThat(reports("STORE a INTO '$P' USING @Db('hush');", "-p", "P=there", "-Dpig.report.values=true"))
                .contains("Db('hush')", "\"location\" : \"there\"");
        assertThat(reports("SET pig.report.values true; SET a.b 'hush';")).contains("SET a.b 'hush'");
    }
}

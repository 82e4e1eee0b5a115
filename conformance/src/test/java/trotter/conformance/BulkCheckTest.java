package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.formats.file.Staging;

/** {@code -check} of many scripts, away from their parameters, jars and inputs. */
class BulkCheckTest {
    private static final String LOAD = "a = LOAD 'in' AS (n:int, s:chararray);\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Run check() {
        return Run.in(folder, "-check", ".");
    }

    private static List<String> statuses(Run run) {
        return run.out()
                .lines()
                .filter(line -> line.matches("[a-z]+ .*"))
                .map(line -> line.replaceAll(" +", " "))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        ready       | b = FILTER a BY n > $MIN AND s == '$S'; c = LIMIT b $N; STORE c INTO '$A'; STORE a INTO '$B';
        ready       | b = LOAD '$IN' USING PigStorage('$D') AS (x); c = GROUP b BY x PARALLEL $P; DUMP c;
        ready       | b = LOAD 'hdfs://namenode.invalid/x' AS (x); STORE b INTO 'viewfs:///y';
            partial     | b = LOAD 'x,nosuch://bucket.invalid/x' AS (x); DUMP b;
            partial     | STORE a INTO 's3n://bucket.invalid/y';
            partial     | SET fs.own.impl com.x.Absent; STORE a INTO 'own://host.invalid/y';
            ready       | SET fs.own.impl org.apache.hadoop.fs.LocalFileSystem; STORE a INTO 'own:///y';
            partial     | b = LOAD 'https://host.invalid/x' AS (x); DUMP b;
            partial     | rmf nosuch://bucket.invalid/x
            partial     | b = MAPREDUCE 'job.jar' STORE a INTO 'i' LOAD 'o' AS (x) `i o`; DUMP b;
            partial     | b = MAPREDUCE 'hdfs://namenode.invalid/job.jar' STORE a INTO 'i' LOAD 'o' AS (x) `i o`; DUMP b;
            partial     | DEFINE c `c.sh` SHIP('c.sh'); b = STREAM a THROUGH c; DUMP b;
            ready       | SET pig.checks 'lenient'; b = FOREACH a GENERATE 100000 * 100000; DUMP b;
            differs     | b = FOREACH (GROUP a BY n) GENERATE group, a.s AS x; c = FILTER b BY group > 1; d = FOREACH c GENERATE BagToString(x); DUMP d;
            differs     | b = JOIN (GROUP a BY n) BY group, a BY n; c = FOREACH b { l = LIMIT $1 1; GENERATE l; }; DUMP c;
            differs     | b = FOREACH (GROUP a ALL) GENERATE TOTUPLE(1, a) AS t; c = FOREACH b GENERATE FLATTEN(t); d = FOREACH c GENERATE BagToTuple($1); DUMP d;
            differs     | b = FOREACH (GROUP a ALL) GENERATE a.s AS x; c = FOREACH a GENERATE BagToString(b.x); DUMP c;
            differs     | b = GROUP a BY n; STORE b INTO 'o'; c = LOAD 'o' AS (k, x:{(n, s)}); d = FOREACH c GENERATE BagToString(x); DUMP d;
            differs     | b = GROUP (GROUP a BY n) ALL; c = FOREACH b { o = ORDER $1 BY group; GENERATE FLATTEN(o); }; d = FOREACH c GENERATE BagToString($1); DUMP d;
            ready       | b = FOREACH (GROUP a BY n) { d = DISTINCT a.s; GENERATE BagToString(d); }; DUMP b;
            ready       | b = FOREACH (GROUP a BY n) { d = DISTINCT a.s; l = LIMIT d 2; GENERATE l; }; DUMP b;
            ready       | b = FOREACH (GROUP a BY n) { l = LIMIT a 2; GENERATE COUNT(l), SIZE(l.s); }; DUMP b;
            differs     | b = FOREACH (GROUP a BY n) { l = LIMIT a 2; GENERATE COUNT(l), MAX(l.s); }; DUMP b;
            differs     | b = FOREACH (GROUP a BY n) { l = LIMIT a 2; f = FILTER l BY s > 'a'; GENERATE COUNT(f); }; DUMP b;
            differs     | b = FOREACH a GENERATE BagToString(TOKENIZE(s), ',') AS x, n; c = ORDER b BY n; STORE c INTO 'o' USING PigStorage(',');
            differs     | b = FOREACH a GENERATE n, CONCAT(s, '\\n'); STORE b INTO 'o';
            ready       | b = FOREACH a GENERATE n, CONCAT(s, ',', s); STORE b INTO 'o' USING PigStorage(',');
            ready       | b = FOREACH a GENERATE CONCAT(s, ',', s), REPLACE(s, '\\t', ' '), n; STORE b INTO 'o';
            ready       | SET pig.checks.store 'warn'; b = FOREACH a GENERATE CONCAT(s, '\\t'), n; STORE b INTO 'o';
            ready       | b = FOREACH a GENERATE ToDate(s, 'HH:mm:ss.SSS'); DUMP b;
            mistakes    | fs -rm -r .
            differs     | b = FOREACH a GENERATE BagToTuple(SUBTRACT(TOKENIZE(s), TOKENIZE('x'))); DUMP b;
            differs     | b = FOREACH (GROUP a BY n) GENERATE SPRINTF('all: %s', a.s); DUMP b;
            ready       | b = FOREACH (GROUP a BY n) GENERATE SPRINTF('%s: %s', group, MAX(a.s)); DUMP b;
            ready       | b = FOREACH (GROUP a BY n) { d = DISTINCT a.s; o = ORDER d BY s; GENERATE COUNT(d), BagToString(o); }; DUMP b;
            ready       | b = FOREACH (GROUP a BY n) { o = ORDER a BY s; GENERATE o, a; }; c = FOREACH b GENERATE BagToString(o), COUNT(a); DUMP c;
            ready       | b = FOREACH (GROUP a BY s) GENERATE TOKENIZE(group) AS x, a; c = FOREACH b GENERATE BagToString(x); DUMP c;
            ready       | b = FOREACH (GROUP a BY n) GENERATE FLATTEN(a); c = ORDER b BY s; d = LIMIT c 1; DUMP d;
            ready       | b = FOREACH (GROUP a BY n) GENERATE group, COUNT(a); c = LIMIT b 1; DUMP c;
        ready       | b = LOAD 'absent'; c = FOREACH b GENERATE $1; DUMP c;
        ready       | SET pig.checks '$MODE'; DUMP a;
        ready       | SET output.compression.enabled true; SET output.compression.codec '$C'; STORE a INTO 'o';
        ready       | SET output.compression.enabled true; SET output.compression.codec x.GzipCodec; STORE a INTO 'o';
        unsupported | SET output.compression.enabled true; SET output.compression.codec x.LzopCodec; STORE a INTO 'o';
        unsupported | SET mapred.output.compress true; SET mapred.output.compression.codec x.LzoCodec; STORE a INTO 'o' USING JsonStorage();
        ready       | unused = FOREACH a GENERATE nn; DUMP a;
        ready       | REGISTER /lib/piggybank.jar; b = LOAD 'x' USING CSVLoader(); DUMP b;
        partial     | b = LOAD 'x' AS ($SCHEMA); c = FOREACH b GENERATE y; DUMP c;
        partial     | b = LOAD 'x' USING JsonLoader('$SCHEMA'); c = FOREACH b GENERATE y; DUMP c;
        partial     | b = FOREACH a GENERATE $FIELDS; c = FILTER b BY y > 1; DUMP c;
        partial     | b = GROUP a BY $KEYS; c = FOREACH b GENERATE group.n; DUMP c;
        partial     | b = FILTER a BY $CONDITION; DUMP b;
        partial     | b = FILTER a BY s == $NAME; DUMP b;
        partial     | b_$X = FILTER a BY n > 1; DUMP b_us;
        partial     | $PRELUDE; DUMP b;
        partial     | b = LOAD 'absent' USING AvroStorage(); c = FOREACH b GENERATE y; DUMP c;
        partial     | b = LOAD 'absent' USING JsonLoader(); c = FOREACH b GENERATE y; DUMP c;
        partial     | b = LOAD 'absent'; c = FOREACH b GENERATE y; DUMP c;
        partial     | REGISTER x.jar; b = FOREACH a GENERATE FLATTEN(com.x.F(s)); c = FOREACH b GENERATE y; DUMP c;
        partial     | REGISTER x.jar; b = FOREACH a GENERATE com.x.F(s) AS t; c = FOREACH b GENERATE t.y, SUM(t.z); DUMP c;
        partial     | REGISTER ivy://example.invalid:x:1; b = FILTER a BY com.x.F(s); STORE b INTO 'o' USING com.x.S();
        partial     | b = FOREACH a GENERATE com.x.F(s); DUMP b;
        partial     | REGISTER 'f.py' USING jython; b = FOREACH a GENERATE upper(s); DUMP b;
        partial     | IMPORT '$LIB/m.pig'; b = m(a); c = FOREACH b GENERATE y; DUMP c;
        partial     | run absent.pig; DUMP b;
        mistakes    | b = FILTER a BY nn > $MIN; DUMP b;
        mistakes    | b = LOAD '$IN' AS (x); c = FILTER b BY y == '$Y'; DUMP c;
        mistakes    | b = FILTER a n > $MIN; DUMP b;
        mistakes    | b = LOAD 'x' AS ($SCHEMA); c = FILTER b y > 1;
        mistakes    | b = FILTER a BY $CONDITION; c = FOREACH b GENERATE n + s; DUMP c;
        mistakes    | REGISTER x.jar; b = LOAD 'x' USING com.x.L() AS (x); c = FOREACH b GENERATE y; DUMP c;
        mistakes    | REGISTER x.jar; b = FOREACH a GENERATE com.x.F(s) AS t; c = ORDER b BY tt; DUMP c;
        mistakes    | b = FOREACH a GENERATE UPER(s); DUMP b;
        partial     | REGISTER x.jar; b = FOREACH a GENERATE Mean(s); DUMP b;
        partial     | b = LOAD 'x' USING org.apache.pig.piggybank.storage.XMLLoader('x') AS (x); DUMP b;
        mistakes    | b = LOAD 'in'; c = FOREACH b GENERATE y; DUMP c;
        mistakes    | STORE a INTO '$OUT'; STORE a INTO '$OUT';
        partial     | b = LOAD 'db.t' USING org.apache.hive.hcatalog.pig.HCatLoader(); c = FOREACH b GENERATE y; DUMP c;
        unsupported | b = LOAD 'x' AS ($SCHEMA); STORE b INTO 't' USING TrevniStorage();
        partial     | b = LOAD 'hbase://t' USING org.apache.pig.backend.hadoop.hbase.HBaseStorage('f:*'); STORE b INTO 'hbase://t' USING HBaseStorage('f:*');
        unsupported | REGISTER hive.jar; DEFINE sin HiveUDF('sin'); b = FOREACH a GENERATE sin(n); DUMP b;
        unsupported | REGISTER 'f.rb' USING jruby AS f; b = FOREACH a GENERATE f.g(n); DUMP b;
        partial     | STORE a INTO 'db.t' USING org.apache.hcatalog.pig.HCatStorer('day=1');
        partial     | b = LOAD 'db.t' USING HCatLoader() AS (y); DUMP b;
        partial     | b = LOAD 'hbase://t' USING HBaseStorage('f:y') AS (y); DUMP b;
        ready       | sql show tables;
        differs     | b = FOREACH a GENERATE ROUND(n); STORE b INTO '$OUT';
        """)
    void aScriptGetsItsStatus(String status, String statements) throws IOException {
        write("in", "1\ta\n");
        write("script.pig", LOAD + statements.replace("; ", ";\n") + "\n");
        Run run = check();
        assertThat(run.out()).startsWith(status + " ").doesNotContain("internal error", "199937");
        assertThat(run.exitCode()).isEqualTo(List.of("mistakes", "unsupported").contains(status) ? 6 : 0);
        assertThat(run.err()).isEmpty();
    }

    @Test
    void anEmptyDefaultIsNeededOnlyIfTheScriptFailsWithIt() throws IOException {
        String defaults = "%default IN ''\n%default N \"\"\n%default SUFFIX ''\n%declare PATH '$IN'\n";
        write("needs.pig", defaults + "a = LOAD '$PATH' AS (x); b = LIMIT a $N; STORE b INTO 'out$SUFFIX';");
        write("wrong.pig", defaults + "a = LOAD '$IN' AS (x); b = FILTER a BY y > 1; DUMP b;");

        assertThat(statuses(check())).containsExactly("ready needs.pig (needs IN, N)", "mistakes wrong.pig (needs IN)");
        assertThat(statuses(Run.in(folder, "-check", "-p", "IN=x", "."))).contains("ready needs.pig (needs N)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ready    | A    | 0 | b = LOAD '$A/day'; STORE b INTO 'out$B';
            ready    | A, B | 0 | b = LOAD 'logs/$A/*.gz'; STORE b INTO 'out/day=$B';
            ready    | A    | 0 | b = LOAD '$A/x' $B; DUMP b;
            ready    | A    | 6 | b = LOAD '$A$B'; DUMP b;
            ready    | A    | 6 | b = LIMIT a $A; DUMP b;
            ready    | A    | 0 | rmf $A/out
            ready    |      | 0 | b = LOAD 'logs/$A*'; STORE b INTO '${B}out';
            ready    |      | 0 | b = FILTER a BY s != '$A' $B; DUMP b;
            mistakes |      | 6 | b = FILTER a BY nn > 1 $B; DUMP b;
            """)
    void everyFormOfTheCheckAgreesOnEmptyDefaults(String status, String needs, int exitCode, String statements)
            throws IOException {
        write("script.pig", "%default A ''\n%default B ''\n" + LOAD + statements + "\n");
        List<String> needed = needs == null ? List.of() : List.of(needs.split(", "));
        assertThat(statuses(check()))
                .containsExactly(status + " script.pig" + (needs == null ? "" : " (needs " + needs + ")"));
        Run alone = Run.in(folder, "-check", "script.pig");
        assertThat(alone.exitCode()).isEqualTo(exitCode);
        assertThat(Stream.of("A", "B").filter(name -> alone.err().contains("needs a value for " + name)))
                .isEqualTo(needed);
        assertThat(alone.err()).doesNotContain("location is empty");
    }

    @Test
    void aWarningAboutASettingPointsAtItsKeyOrItsValue() throws IOException {
        write(
                "script.pig",
                "SET pig.blacklst 'sh';\nSET pig.blacklist 'shh';\nSET pig.optimizer.rules.disabled 'None';");
        assertThat(Run.in(folder, "-check", "script.pig").err())
                .contains("script.pig:1:5", "script.pig:2:19", "script.pig:3:34");
    }

    @Test
    void aCheckOfOneScriptTellsOfAnUnknownFileSystemOnce() throws IOException {
        write("script.pig", "a = LOAD 'absent://host/x'; DUMP a;");
        assertThat(Run.in(folder, "-check", "script.pig").err()).containsOnlyOnce("there is no file system");
    }

    @Test
    void anEmptyDefaultIsFoundAfterAByteOrderMark() throws IOException {
        write("script.pig", "\uFEFF%default IN ''\r\na = LOAD '$IN'; DUMP a;\r\n");
        assertThat(statuses(check())).containsExactly("ready script.pig (needs IN)");
        assertThat(Run.in(folder, "-check", "script.pig").err()).startsWith("error: the script needs a value for IN");
    }

    @ParameterizedTest
    @ValueSource(strings = {"IMPORT 'part.pig';", "run part.pig", "exec part.pig"})
    void anEmptyDefaultIsFoundInAnotherFile(String statement) throws IOException {
        write("part.pig", "%default IN ''\na = LOAD '$IN'; STORE a INTO 'out';");
        write("script.pig", statement + "\n");
        assertThat(statuses(check())).contains("ready script.pig (needs IN)");
        assertThat(Run.in(folder, "-check", "script.pig").err())
                .startsWith("error: the script needs a value for IN")
                .contains("part.pig:1:10")
                .doesNotContain("location is empty");
    }

    @Test
    void anEmptyDefaultInACommentIsNotTheOneThatIsShown() throws IOException {
        write("script.pig", "/*\n%default IN ''\n*/\n%default IN ''\na = LOAD '$IN'; DUMP a;");
        assertThat(Run.in(folder, "-check", "script.pig").err()).contains("script.pig:4:10");
    }

    @Test
    void aGivenValueReplacesAnEmptyDefaultAndNoBacktickRunsTwice() throws IOException {
        write("script.pig", "%default IN ''\n%declare D `bash -c 'echo x >>ran'`\na = LOAD '$IN/day$D'; DUMP a;");
        write("values", "IN=x");
        assertThat(Run.in(folder, "-check", "script.pig").err()).contains("script.pig:1:10", "-p IN=VALUE");
        assertThat(folder.resolve("ran")).hasContent("x");
        assertThat(Run.in(folder, "-check", "-m", "values", "script.pig").err()).isEqualTo("script.pig syntax OK\n");
        assertThat(statuses(Run.in(folder, "-check", "-m", "values", "."))).containsExactly("ready script.pig");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/opt/udfs-1.jar",
                "hdfs://namenode.invalid/udfs-1.jar",
                "$LIB/udfs-1.jar",
                "/opt/ud*.jar",
                "ivy://example.invalid:udfs:1"
            })
    void aMissingJarIsFoundByItsName(String path) throws IOException {
        write(
                "F.java",
                "public class F extends org.apache.pig.EvalFunc<String> { public String exec(org.apache.pig.data.Tuple row) { return \"\"; } }");
        Files.createDirectories(folder.resolve("lib/deep"));
        new Workspace(folder).compileInto("lib/deep/udfs-1.jar");
        String start = "REGISTER '" + path + "';\n" + LOAD;
        write(
                "right.pig",
                start
                        + "b = MAPREDUCE '/opt/udfs-1.jar' STORE a INTO 'i' LOAD 'o' AS (s);\nc = FOREACH b GENERATE F(s); DUMP c;");
        write("wrong.pig", start + "b = FOREACH a GENERATE F(s) + 1; DUMP b;");

        assertThat(check().out()).contains("2 partial", "give -jars a folder");
        assertThat(Run.in(folder, "-check", ".", "-jars", "lib").out())
                .contains("ready        right.pig", "mistakes     wrong.pig");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REGISTER /lib/piggybank.jar;             | org.apache.pig.piggybank.evaluation.string.Reverse | org.apache.pig:piggybank
            REGISTER hdfs:///lib/piggybank-0.12.jar; | org.apache.pig.piggybank.evaluation.string.Reverse | org.apache.pig:piggybank
            REGISTER datafu-pig-1.3.jar;             | datafu.pig.hash.MD5                                | org.apache.datafu:datafu-pig
            REGISTER other.jar;                      | datafu.pig.hash.MD5                                | org.apache.datafu:datafu-pig
            SET job.name x;                          | datafu.pig.hash.MD5                                | org.apache.datafu:datafu-pig
            """)
    void aMissingLibraryIsNamed(String first, String function, String artifact) throws IOException {
        write("script.pig", first + "\n" + LOAD + "b = FOREACH a GENERATE " + function + "(s); DUMP b;");

        assertThat(check().out()).startsWith("partial").contains(artifact);
    }

    @Test
    void aScriptThatLacksAJarIsNeverSaidToRun() throws IOException {
        write("script.pig", "REGISTER x.jar;\n" + LOAD + "b = FOREACH a GENERATE ROUND(n); DUMP b;");

        assertThat(check().out()).startsWith("differs").doesNotContain("will run");
        assertThat(Run.in(folder, "-check", "-json", "script.pig").out()).contains("\"complete\" : false");
    }

    @Test
    void nothingLeaksFromOneScriptToTheNext() throws IOException {
        write(
                "1.pig",
                "%declare P 1\nSET pig.default.load.func 'TextLoader';\nDEFINE m(x) RETURNS y { $y = LIMIT $x 1; };\nDEFINE f UPPER();\na = LOAD 'x';");
        write("2.pig", "DUMP a;");
        write("3.pig", LOAD + "b = m(a);");
        write("4.pig", LOAD + "b = LIMIT a $P;");
        write("5.pig", LOAD + "b = FOREACH a GENERATE f(s); DUMP b;");
        assertThat(statuses(check()))
                .containsExactly(
                        "ready 1.pig", "ready 4.pig (needs P)", "mistakes 2.pig", "mistakes 3.pig", "mistakes 5.pig");
    }

    @Test
    void macroFilesAndPartsAreNoScripts() throws IOException {
        write("lib/good.pig", "DEFINE m(x, op, n) RETURNS y { $y = FILTER $x BY n $op $n; STORE $y INTO '$OUT'; };");
        write("lib/bad.pig", "DEFINE m(x) RETURNS y {\n$y = FILTER $x n > 1;\n};");
        write("jobs/step.pig", "b = LIMIT a $N;");
        write("jobs/main.pig", LOAD + "run -param N=1 step.pig\nDUMP b;");
        Run run = check();
        assertThat(statuses(run))
                .containsExactly(
                        "library jobs/step.pig", "library lib/good.pig", "ready jobs/main.pig", "mistakes lib/bad.pig");
        assertThat(run.out()).contains("lib/bad.pig:2:");
    }

    @Test
    void oddFilesAndLinksDoNotStopTheCheck() throws IOException {
        write("a/marked.pig", "\uFEFF" + LOAD.replace("\n", "\r\n"));
        write(".git/hidden.pig", "nonsense");
        Files.writeString(folder.resolve("comment.pig"), "-- café\n" + LOAD, StandardCharsets.ISO_8859_1);
        Files.writeString(folder.resolve("wide.pig"), LOAD, StandardCharsets.UTF_16);
        Files.createSymbolicLink(folder.resolve("a/loop"), folder);
        Files.createSymbolicLink(folder.resolve("a/again.pig"), Path.of("marked.pig"));
        Files.createSymbolicLink(folder.resolve("self.pig"), Path.of("self.pig"));
        assertThat(statuses(check()))
                .containsExactly("ready a/marked.pig", "ready comment.pig", "mistakes wide.pig", "mistakes self.pig");
    }

    @Test
    void nothingIsRunWrittenOrRemoved() throws IOException {
        write("f.py", "open('python', 'w')\n");
        write("script.pig", """
            %declare DAY `touch backtick`
            REGISTER 'f.py' USING streaming_python AS f;
            sh touch shell
            rmf f.py
            a = LOAD 'absent/$DAY' AS (n);
            STORE a INTO 'out';
            """);
        write("alone.pig", "a = LOAD 'absent';");
        write(Staging.PREFIX + "killed/starting", "");
        List<Path> before = Workspace.files(folder);
        assertThat(Run.in(folder, "-check", "-d", "INFO", ".").out())
                .contains("script.pig:1:14: note: this command was not run");
        assertThat(Run.in(folder, "-check", "alone.pig").exitCode()).isZero();
        assertThat(Workspace.files(folder)).isEqualTo(before);
    }

    @Test
    void oneScriptAloneIsCheckedStrictly() throws IOException {
        write("script.pig", "%declare N `echo 1`\n" + LOAD + "b = FOREACH a GENERATE ROUND(n + $N + $M);");
        assertThat(Run.in(folder, "-check", "script.pig").exitCode()).isEqualTo(5);
        Run run = Run.in(folder, "-check", "-p", "M=1", "script.pig");
        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("warning: rounding", "script.pig:3:24").endsWith("script.pig syntax OK\n");
    }

    @Test
    void aWrongPathOrAnEmptyFolderFails() {
        assertThat(check().exitCode()).isEqualTo(4);
        assertThat(Run.in(folder, "-check", ".", "absent").exitCode()).isEqualTo(5);
    }
}

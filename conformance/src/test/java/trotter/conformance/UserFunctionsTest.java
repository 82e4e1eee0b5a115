package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the cases cannot show of users' Java functions: threads, memory, the wording of failures, and fetching. */
class UserFunctionsTest {
    private static final String IMPORTS =
            "import java.io.*; import java.util.*; import org.apache.pig.*; import org.apache.pig.data.*;\n";

    private static final String FOUR_WORKERS =
            "SET pig.small.input.bytes 0; SET pig.split.bytes 65536; SET pig.local.threads 4;\n";

    @TempDir
    Path folder;

    @Test
    void aStaticDateFormatIsSafeOnManyThreads() throws IOException {
        List<String> days = IntStream.range(0, 200_000)
                .mapToObj(day -> LocalDate.ofEpochDay(day).toString())
                .toList();
        Files.write(folder.resolve("in"), days);
        function("Again", "String", """
        static final java.text.SimpleDateFormat FORMAT = new java.text.SimpleDateFormat("yyyy-MM-dd");
        public String exec(Tuple input) throws IOException {
            return FORMAT.format(FORMAT.parse((String) input.get(0), new java.text.ParsePosition(0)));
        }""");
        for (String isolation : List.of("worker", "serial")) {
            Run run = run(
                    FOUR_WORKERS + "SET pig.udf.isolation " + isolation
                            + "; REGISTER Again.java; a = LOAD 'in' AS day:chararray; same = FILTER a BY Again(day) == day; n = FOREACH (GROUP same ALL) GENERATE COUNT(same); DUMP n;");
            assertThat(run.out()).as(run.err()).isEqualTo("(200000)\n");
        }
    }

    @Test
    void sharingOrNativeCodeLeavesOneCopyOfStaticState() throws IOException {
        numbers(200_000);
        function("Copy", "String", """
        static final String NAME = UUID.randomUUID().toString();
        public String exec(Tuple input) { return NAME; }""");
        String copies =
                FOUR_WORKERS + "REGISTER Copy.java; a = FOREACH (LOAD 'in') GENERATE Copy(); b = DISTINCT a; DUMP b;";
        assertThat(run("SET pig.udf.isolation shared;" + copies).out()).hasLineCount(1);
        Files.writeString(folder.resolve("libfast.so"), "");
        Workspace.runTool(
                "jar", List.of("cf", folder.resolve("fast.jar").toString(), "-C", folder.toString(), "libfast.so"));
        assertThat(run("REGISTER fast.jar;" + copies).out()).hasLineCount(1);
    }

    @Test
    void bagsThatFunctionsReadAndFillOutgrowTheHeap() throws IOException {
        numbers(1_000_000);
        function("Refill", "DataBag", """
        public DataBag exec(Tuple input) throws IOException {
            BagFactory bags = BagFactory.getInstance();
            DataBag bag = input.get(1).equals("distinct") ? bags.newDistinctBag() : bags.newDefaultBag();
            for (Tuple row : (DataBag) input.get(0)) {
                bag.add(TupleFactory.getInstance().newTuple(List.of((Integer) row.get(0) % 600_000, "x".repeat(80))));
            }
            return bag;
        }""");
        Files.writeString(folder.resolve("script.pig"), """
        REGISTER udfs.jar;
        g = GROUP (LOAD 'in' AS n:int) ALL;
        r = FOREACH g GENERATE Refill($1, 'all') AS a:{(n:int, s)}, Refill($1, 'distinct') AS d:{(n:int, s)};
        totals = FOREACH r GENERATE COUNT(a), SUM(a.n), COUNT(d), SUM(d.n);
        DUMP totals;""");
        new Workspace(folder).compileInto("udfs.jar");
        Run run = Run.asProcess(folder, List.of("-Xmx96m"), List.of("script.pig"));
        assertThat(run.out()).as(run.err()).isEqualTo("(1000000,259999500000,600000,179999700000)\n");
    }

    @Test
    void aChangeThatALargeBagCannotKeepIsRefused() throws IOException {
        numbers(100_000);
        function("Mark", "DataBag", """
        public DataBag exec(Tuple input) throws IOException {
            ((DataBag) input.get(0)).forEach(row -> row.append(1));
            return (DataBag) input.get(0);
        }""");
        Run run = run(
                "SET pig.memory.bytes 1; REGISTER Mark.java; g = GROUP (LOAD 'in') ALL; r = FOREACH g GENERATE Mark($1); DUMP r;");
        assertThat(run.err()).contains("add the changed rows to a new bag", "and 99999 more rows");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aFailureShowsTheLineTheFrameAndTheArguments() throws IOException {
        numbers(3);
        function(
                "Parse",
                "Integer",
                "public Integer exec(Tuple input) throws IOException { return Integer.parseInt(\"\" + input.get(1)); }");
        assertThat(run("REGISTER Parse.java;\nr = FOREACH (LOAD 'in' AS n:int) GENERATE Parse(n, 'x'); DUMP r;")
                        .err())
                .contains(
                        "error: Parse failed: NumberFormatException: For input string: \"x\"",
                        "script.pig:2:43",
                        "= at Parse.exec(Parse.java:3)",
                        "= the call was Parse(0, 'x')")
                .doesNotContain("trotter.");
    }

    @Test
    void aResultOfNoPigTypeIsRefused() throws IOException {
        numbers(1);
        function("Listed", "Object", "public Object exec(Tuple input) { return new ArrayList<>(); }");
        assertThat(run("REGISTER Listed.java; r = FOREACH (LOAD 'in') GENERATE Listed($0); DUMP r;")
                        .err())
                .contains("Pig has no type for a java.util.ArrayList; give a Tuple or a DataBag");
    }

    @Test
    void aMissingClassIsNamedWithTheJarThatNeedsIt() throws IOException {
        numbers(1);
        Files.copy(Workspace.PUBLISHED.resolve("datafu.jar"), folder.resolve("datafu.jar"));
        String load = "REGISTER datafu.jar; a = LOAD 'in' AS n:long; ";
        assertThat(run(load
                                + "DEFINE f datafu.pig.stats.WilsonBinConf('0.05'); r = FOREACH a GENERATE f(n, 5L); DUMP r;")
                        .err())
                .contains(
                        "WilsonBinConf in datafu.jar needs the class org.apache.commons.math.",
                        "REGISTER the jar that holds that class");
        assertThat(run(load + "r = FOREACH a GENERATE Coalesce(n); DUMP r;").err())
                .contains("did you mean 'datafu.pig.util.Coalesce'?");
    }

    @Test
    void aMistakeInAJavaFileIsShownInThatFile() throws IOException {
        function("Broken", "String", "public String exec(Tuple input) { return nothing; }");
        assertThat(run("REGISTER Broken.java;").err()).contains("error: cannot find symbol", "Broken.java:3:42");
    }

    @Test
    void aJavaFileThatIsRegisteredAgainReplacesItsClasses() throws IOException {
        numbers(1);
        function("Word", "String", "public String exec(Tuple input) { return \"old\"; }");
        String show = "REGISTER Word.java;\nr = FOREACH (LOAD 'in') GENERATE Word();\nDUMP r;\n";
        assertThat(run(show + "sh sed -i.bak s/old/new/ Word.java\n" + show).out())
                .isEqualTo("(old)\n(new)\n");
    }

    @Test
    void librariesLogNoNoiseButAFunctionsWarningsShow() throws IOException {
        numbers(1);
        function("Look", "Boolean", """
        public Boolean exec(Tuple input) throws IOException {
            log.info("hidden");
            log.warn("shown");
            var settings = org.apache.pig.impl.util.UDFContext.getUDFContext().getJobConf();
            return org.apache.hadoop.fs.FileSystem.get(settings).exists(new org.apache.hadoop.fs.Path("in"));
        }""");
        Files.writeString(
                folder.resolve("script.pig"), "REGISTER Look.java; r = FOREACH (LOAD 'in') GENERATE Look($0); DUMP r;");
        Run run = Run.asProcess(folder, List.of(), List.of("-d", "WARN", "script.pig"));
        assertThat(run.out()).isEqualTo("(true)\n");
        assertThat(run.err()).isEqualTo("WARN Look: shown\n");
    }

    @Test
    void aScriptThatRegistersNothingLoadsNoneOfTheApi() throws IOException {
        numbers(1);
        HadoopXml.write(folder.resolve("core-site.xml"), Map.of("fs.defaultFS", "folder:///"));
        Run run = Running.start(
                        folder,
                        List.of("env", "HADOOP_CONF_DIR=" + folder),
                        List.of("-Xlog:class+load:classes.txt"),
                        List.of(
                                "-x",
                                "local",
                                "-e",
                                "r = FOREACH (LOAD 'in') GENERATE UPPER($0); STORE r INTO 'out'; ls out"))
                .finish();
        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(Files.readAllLines(folder.resolve("classes.txt")))
                .anyMatch(line -> line.contains(" trotter.engine."))
                .noneMatch(line -> line.matches(".* (trotter\\.compat|org\\.apache\\.(pig|hadoop))\\..*"));
    }

    @Test
    void choosingTheModeLoadsNoHadoopWhereNoneIsInstalled() throws IOException {
        Run run = Running.start(
                        folder,
                        List.of("env", "-u", "HADOOP_CONF_DIR", "-u", "HADOOP_HOME"),
                        List.of("-Xlog:class+load:classes.txt"),
                        List.of("-e", "pwd"))
                .finish();
        assertThat(run.out()).startsWith("file:");
        assertThat(Files.readString(folder.resolve("classes.txt"))).doesNotContain(" org.apache.hadoop.");
    }

    @Test
    void theClassPathFlagCompilesAFunction() throws IOException {
        function("One", "Integer", "public Integer exec(Tuple input) { return 1; }");
        Workspace.runTool(
                "javac",
                List.of(
                        "-proc:none",
                        "-cp",
                        Run.in(folder, "-classpath").out().strip(),
                        folder.resolve("One.java").toString()));
        assertThat(folder.resolve("One.class")).exists();
    }

    /** The run has a home of its own, whose Maven settings mirror every repository by a folder. */
    @Test
    void coordinatesAreFetchedWithTheirDependencies() throws IOException {
        numbers(1);
        function("One", "Integer", "public Integer exec(Tuple input) { return 1; }");
        new Workspace(folder).compileInto("udfs.jar");
        Files.writeString(
                folder.resolve("macros.pig"), "DEFINE ones(rows) RETURNS r { $r = FOREACH $rows GENERATE One(); };");
        Workspace.runTool(
                "jar", List.of("cf", folder.resolve("macros.jar").toString(), "-C", folder.toString(), "macros.pig"));
        Files.delete(folder.resolve("macros.pig"));
        publish("udfs", "");
        publish(
                "macros",
                "<dependency><groupId>acme</groupId><artifactId>udfs</artifactId><version>1</version></dependency>");
        Files.writeString(Files.createDirectory(folder.resolve(".m2")).resolve("settings.xml"), """
        <settings>
          <mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
        </settings>""".formatted(
                        folder.resolve("repository").toUri()));
        String use = "\nIMPORT 'macros.pig'; a = LOAD 'in'; r = ones(a); DUMP r;";
        Run whole = run("REGISTER ivy://acme:macros:1;" + use);
        assertThat(whole.out()).as(whole.err()).isEqualTo("(1)\n");
        assertThat(run("REGISTER 'ivy://acme:macros:1?transitive=false';" + use).err())
                .contains("no function 'One'");
        assertThat(run("REGISTER ivy://acme:absent:1;").err())
                .contains("cannot fetch acme:absent:1", "in own (file:", "script.pig:1");
        assertThat(run("REGISTER 'ivy://acme:<macros>:1';").err()).contains("names no artifact");
        assertThat(folder.resolve(".m2/repository/acme/udfs/1/udfs-1.jar")).exists();
    }

    private void publish(String name, String dependencies) throws IOException {
        Path place = Files.createDirectories(folder.resolve("repository/acme/" + name + "/1"));
        Files.move(folder.resolve(name + ".jar"), place.resolve(name + "-1.jar"));
        Files.writeString(
                place.resolve(name + "-1.pom"),
                "<project><modelVersion>4.0.0</modelVersion><groupId>acme</groupId><artifactId>" + name
                        + "</artifactId><version>1</version><dependencies>" + dependencies
                        + "</dependencies></project>");
    }

    private void numbers(int count) throws IOException {
        Files.write(
                folder.resolve("in"),
                IntStream.range(0, count).mapToObj(Integer::toString).toList());
    }

    private void function(String name, String result, String body) throws IOException {
        Files.writeString(
                folder.resolve(name + ".java"),
                IMPORTS + "public class " + name + " extends EvalFunc<" + result + "> {\n" + body + "\n}\n");
    }

    private Run run(String script) throws IOException {
        return Run.ofScript(folder, script, List.of());
    }
}

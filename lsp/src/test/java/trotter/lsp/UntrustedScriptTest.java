package trotter.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.apache.pig.EvalFunc;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.builtin.PigStreaming;
import org.apache.pig.data.Tuple;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.junit.jupiter.api.Test;
import trotter.session.register.JarFolders;

/** Opening a script, and asking anything about it, has no effect outside the server. */
class UntrustedScriptTest extends EditorTestBase {
    private static final String MARK = "trotter.lsp.initialised";

    /** These three are on the server's own class path, as a class in {@code PIG_CLASSPATH} would be. */
    public static final class Udf extends EvalFunc<String> {
        static {
            System.setProperty(MARK, "Udf");
        }

        public static String constant() {
            return "";
        }

        @Override
        public String exec(Tuple input) {
            return "";
        }
    }

    public static final class Storage extends PigStorage {
        static {
            System.setProperty(MARK, "Storage");
        }
    }

    public static final class Lines extends PigStreaming {
        static {
            System.setProperty(MARK, "Lines");
        }
    }

    /** Asks for everything at each mark, and once more at the end. */
    private void explore(String script) {
        String whole = PEOPLE + script + "\nDUMP people¦;";
        for (int mark = whole.indexOf('¦'); mark >= 0; mark = whole.indexOf('¦', mark + 1)) {
            editor.open(whole.substring(0, mark).replace("¦", "") + "¦"
                    + whole.substring(mark + 1).replace("¦", ""));
            assertThat(editor.problems()).noneMatch(problem -> problem.contains("internal error"));
            editor.completions();
            editor.definitions();
            editor.fixed();
        }
        assertThat(editor.hover()).as("analysis reaches the end").contains("age: int");
    }

    @Test
    void noCommandRunsAndNoFileChanges() throws IOException {
        write("people.tsv", "Ada\t36\n");
        write("other.pig", "%declare X `touch other`\nsh touch other");
        write("values", "Y=`touch value`");
        List<Path> before = files();

        explore("""
                %declare A `touch declared`
                %default B `touch default`
                IMPORT 'other.pig';
                run -param_file values other.pig
                exec other.pig
                sh touch shell
                fs -touchz touched
                mkdir made
                cp people.tsv copy
                rmf people.tsv
                DEFINE piped `touch defined` SHIP('values');
                a = STREAM people THROUGH `touch streamed`;
                b = STREAM a THROUGH piped;
                STORE b INTO 'out'; DUMP b; ILLUSTRATE b;
                EXPLAIN -out plan -script other.pig
                exec;
                """);

        assertThat(files()).isEqualTo(before);
    }

    @Test
    void noCodeRunsThatTheScriptRegisters() throws IOException {
        write("Trap.java", """
                public class Trap extends org.apache.pig.EvalFunc<String> {
                    static { new java.io.File("%s").mkdir(); }
                    public String exec(org.apache.pig.data.Tuple input) { return ""; }
                }
                """.formatted(folder.resolve("java")));
        Path classes = Files.createDirectory(folder.resolve("classes"));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-d",
                                classes.toString(),
                                folder.resolve("Trap.java").toString()))
                .isZero();
        Path jar = folder.resolve("trap.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry("Trap.class"));
            Files.copy(classes.resolve("Trap.class"), out);
        }
        editor.close();
        editor = new FakeEditor(folder, new JarFolders(List.of(jar)));
        write("f.py", "open('%s', 'w')\n".formatted(folder.resolveSibling("python")));
        List<Path> before = files();

        explore("""
                REGISTER Trap.java;
                REGISTER classes;
                REGISTER /opt/production/trap.jar;
                SET pig.additional.jars 'classes';
                REGISTER 'f.py' USING jython AS f;
                REGISTER 'f.py' USING streaming_python AS g;
                IMPORT 'maybe-in-a-jar.pig';
                b = FOREACH people { t = Trap(name); GENERATE ¦t, f.f(name), g.g(name); }; DUMP b;
                """);

        assertThat(files()).isEqualTo(before);
        assertThat(editor.problems()).isEmpty();
    }

    @Test
    void noClassThatTheScriptNamesIsInitialised() {
        explore("""
                DEFINE Invoked InvokeForString('OURS\\$Udf.constant', '');
                DEFINE Named OURS\\$Udf();
                DEFINE piped `cat` INPUT(stdin USING OURS\\$Lines) OUTPUT(stdout USING OURS\\$Lines);
                a = LOAD 'x' USING OURS\\$Storage();
                b = FOREACH people { n = Named(name); GENERATE ¦n, Invoked(); };
                c = STREAM b THROUGH piped;
                d = GROUP c BY $0 PARTITION BY OURS\\$Udf;
                STORE d INTO 'y' USING OURS\\$Storage();
                SET pig.default.load.func 'OURS\\$Storage';
                e = LOAD 'x'; DUMP e; DUMP a;
                """.replace("OURS", getClass().getName()));

        assertThat(System.getProperty(MARK)).isNull();
        assertThat(editor.diagnostics())
                .noneMatch(each -> each.getSeverity() == DiagnosticSeverity.Error
                        || each.getMessage().contains("cannot find"));
    }

    @Test
    void noHostIsContacted() throws IOException {
        try (ServerSocketChannel mock =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            mock.configureBlocking(false);
            String host = InetAddress.getLoopbackAddress().getHostAddress() + ":"
                    + mock.socket().getLocalPort();
            write(
                    ".m2/settings.xml",
                    "<settings><mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>http://" + host
                            + "/</url></mirror></mirrors></settings>");

            explore("""
                    SET fs.defaultFS 'hdfs://HOST';
                    SET hbase.zookeeper.quorum 'HOST';
                    SET pig.additional.jars.uris 'hdfs://HOST/a.jar';
                    REGISTER 'ivy://com.example:absent:1.0';
                    REGISTER 'http://HOST/a.jar';
                    IMPORT 'webhdfs://HOST/¦a.pig';
                    IMPORT 'b.pig';
                    DEFINE piped `cat` SHIP('http://HOST/a.sh', 'hdfs://HOST/a.sh');
                    job = MAPREDUCE 'hdfs://HOST/a.jar' STORE people INTO 'in' LOAD 'out' `Main`;
                    SET pig.import.search.path 'hdfs://HOST/macros';
                    IMPORT 'c.pig';
                    run -param_file hdfs://HOST/values hdfs://HOST/a.pig
                    ls hdfs://HOST/¦
                    a = LOAD 'hdfs://HOST/¦a' USING ParquetLoader();
                    b = LOAD 'people.tsv,http://HOST/b' USING AvroStorage();
                    c = LOAD 'c' USING AvroStorage('', '-f http://HOST/c.avsc');
                    d = LOAD 'd' USING org.apache.pig.piggybank.storage.avro.AvroStorage('schema_uri', 'hdfs://HOST/d.avsc');
                    e = LOAD 'hbase://t' USING org.apache.pig.backend.hadoop.hbase.HBaseStorage('f:c');
                    STORE people INTO 'webhdfs://HOST/out' USING AvroStorage('', '-f http://HOST/c.avsc');
                    cd hdfs://HOST/
                    f = LOAD '¦f' USING JsonLoader();
                    """.replace("HOST", host));

            assertThat(mock.accept()).isNull();
        }
    }

    @Test
    void nothingWaitsForStandardInputOrAPipe() throws IOException, InterruptedException {
        write("data/part-0", "1\n");
        write("plain/part-0", "1\n");
        assertThat(new ProcessBuilder("mkfifo", "pipe", "pipe.jar", "data/.pig_schema", "data/.part-0.crc")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        String loads = Stream.of(
                        "PigStorage", "Csv", "JsonLoader", "AvroStorage", "ParquetLoader", "OrcStorage", "BinStorage")
                .map(loader ->
                        "a = LOAD '-' USING F(); a = LOAD 'pipe' USING F(); a = LOAD 'p*' USING F(); a = LOAD 'data' USING F();\n"
                                .replace("F(", loader + "("))
                .collect(Collectors.joining());

        explore(loads + """
                b = LOAD 'plain' USING AvroStorage('', '-f pipe');
                b = LOAD 'plain' USING org.apache.pig.piggybank.storage.avro.AvroStorage('schema_file', 'pipe');
                b = FILTER a BY ¦true;
                """);
        explore("b = MAPREDUCE 'pipe.jar' STORE people INTO 'in' LOAD 'out' `Main`;");
        explore("IMPORT '¦pipe';\nREGISTER pipe.jar; IMPORT 'absent';");
        for (String command : List.of("run pipe", "exec -param_file pipe plain/part-0")) {
            assertThat(editor.open(command).problems())
                    .singleElement()
                    .asString()
                    .contains("it is a pipe");
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder.getParent())) {
            return all.sorted().toList();
        }
    }
}

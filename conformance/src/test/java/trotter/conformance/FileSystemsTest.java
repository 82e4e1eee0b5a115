package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts on a site whose default file system is not this machine's. */
class FileSystemsTest {
    @TempDir
    Path local;

    @TempDir
    Path home;

    @TempDir
    Path site;

    @BeforeEach
    void configure() throws IOException {
        Map<String, String> values = Map.of(
                "fs.defaultFS",
                "folder:///",
                "fs.folder.impl",
                FolderFileSystem.class.getName(),
                FolderFileSystem.HOME,
                home.toString());
        HadoopXml.write(site.resolve("core-site.xml"), values);
        Files.writeString(home.resolve("in"), "1\ta\n2\tb\n");
    }

    private Run pig(String... arguments) {
        return Run.withEnvironment(local, Map.of("HADOOP_CONF_DIR", site.toString()), "", arguments);
    }

    private String output(String... arguments) {
        return pig(arguments).succeeded().out();
    }

    /** Runs with -x local, where {@code $HOME} is the home folder's URI. */
    private String locally(String script) {
        return output("-x", "local", "-p", "HOME=folder://" + home, "-e", script);
    }

    @Test
    void theModeDecidesWhatABarePathMeans() {
        assertThat(output("-e", "pwd")).isEqualTo("folder://" + home + "\n");
        assertThat(output("-e", "cd /\ncd\nSET exectype local;\npwd")).isEqualTo("folder://" + home + "\n");
        assertThat(output("-Dexectype=local", "-e", "pwd")).isEqualTo("file:" + local + "\n");
        assertThat(output("-Dexectype=mapreduce", "-x", "local", "-e", "pwd")).isEqualTo("file:" + local + "\n");
        assertThat(pig("-x", "tez", "-e", "pwd").err()).contains("note: -x tez runs as -x mapreduce");
        assertThat(Run.in(local, "-x", "mapreduce", "-e", "pwd").out()).isEqualTo("file:" + local + "\n");
        assertThat(pig("-x", "flink", "-e", "pwd").err()).contains("must be local, mapreduce, spark or spark_local");
    }

    @Test
    void partitionsSingleFilesAndStandardStreamsWorkOnTheDefaultFileSystem() {
        String script = """
        a = LOAD '-' AS (n:int, k:chararray);
        STORE a INTO 'by_key' USING ParquetStorer('-overwrite true') PARTITION BY (k);
        exec;
        b = LOAD 'by_key' USING ParquetLoader();
        STORE b INTO 'one.csv' USING Csv('-single -overwrite true');
        exec;
        c = LOAD 'one.csv' USING Csv();
        d = ORDER c BY n;
        STORE d INTO '-';
        """;
        for (String rows : List.of("1\ta:b/%41 #?\n2\t\n", "3\tc\n")) {
            Run run = Run.withEnvironment(local, Map.of("HADOOP_CONF_DIR", site.toString()), rows, "-e", script);
            assertThat(run.succeeded().out()).isEqualTo(rows);
        }
        assertThat(home.toFile().list()).containsExactlyInAnyOrder("in", "by_key", "one.csv");
    }

    @Test
    void scriptsAndTheLocalSideOfACopyStayOnThisMachine() throws IOException {
        Files.writeString(local.resolve("note"), "kept\n");
        Files.writeString(local.resolve("values"), "NAME=copy\n");
        Files.writeString(local.resolve("inner.pig"), "fs -put note second\nfs -getmerge sec* merged\n");
        Files.writeString(local.resolve("main.pig"), "copyFromLocal note $NAME\ncopyToLocal in back\nrun inner.pig\n");
        assertThat(output("-m", "values", "main.pig")).isEmpty();
        assertThat(List.of(home.resolve("copy"), home.resolve("second"), local.resolve("merged")))
                .allSatisfy(file -> assertThat(file).hasContent("kept\n"));
        assertThat(local.resolve("back")).hasSameTextualContentAs(home.resolve("in"));
    }

    @Test
    void scriptsMacrosParametersAndFunctionsMayBeUris() throws IOException {
        String there = "folder://" + home;
        Files.writeString(home.resolve("values"), "HOME=" + there + "\n");
        Files.writeString(
                home.resolve("macro.pig"), "DEFINE twice(r) RETURNS o { $o = FOREACH $r GENERATE f.twice(n); };");
        Files.writeString(home.resolve("f.py"), "@outputSchema('n:int')\ndef twice(n):\n    return n * 2\n");
        Files.writeString(home.resolve("main.pig"), """
                REGISTER '$HOME/f.py' USING jython AS f;
                IMPORT '$HOME/macro.pig';
                a = LOAD '$HOME/i?' AS (n:int); b = twice(a); DUMP b;""");
        assertThat(output("-x", "local", "-m", there + "/values", there + "/main.pig"))
                .isEqualTo("(2)\n(4)\n");
        Files.writeString(home.resolve("control.py"), "print 'ran'\n");
        assertThat(output("-x", "local", there + "/control.py")).isEqualTo("ran\n");
    }

    @Test
    void everyFormatComesBackAsItWasStored() {
        assertThat(locally("""
                cd $HOME
                a = LOAD 'in' AS (n:int, s:chararray);
                STORE a INTO 'p' USING ParquetStorer(); STORE a INTO 'o' USING OrcStorage();
                STORE a INTO 'v' USING AvroStorage(); STORE a INTO 'z.bz2';
                exec;
                b = LOAD 'p' USING ParquetLoader(); DUMP b;
                b = LOAD 'o' USING OrcStorage(); DUMP b;
                b = LOAD 'v' USING AvroStorage(); DUMP b;
                b = LOAD '{z,y}.bz2'; DUMP b;""")).isEqualTo("(1,a)\n(2,b)\n".repeat(4));
    }

    @Test
    void bloomAndCacheReadFromTheFileSystem() throws IOException {
        Files.writeString(Files.createDirectory(home.resolve("table")).resolve("row"), "cached\n");
        assertThat(locally("SET fs.folder.impl '" + FolderFileSystem.class.getName() + "';" + """
                a = LOAD '$HOME/in' AS (n:int);
                DEFINE build BuildBloom('murmur', '100', '0.001');
                one = FILTER a BY n == 1;
                f = FOREACH (GROUP one ALL) GENERATE build(one.n);
                STORE f INTO '$HOME/filter';
                exec;
                DEFINE holds Bloom('$HOME/filter');
                b = FILTER a BY holds(n); DUMP b;
                DEFINE show `cat t/row` CACHE('$HOME/table#t');
                c = STREAM a THROUGH show; DUMP c;"""))
                .isEqualTo("(1)\n(cached)\n");
    }

    @Test
    void aTaskOpensAParquetFileOnce() throws IOException {
        locally("a = LOAD '$HOME/in' AS (n:int); STORE a INTO '$HOME/table' USING ParquetStorer('-single');");
        Path opened = Files.createFile(home.resolve("opened"));
        assertThat(output("-x", "mapreduce", "-e", "a = LOAD 'table' USING ParquetLoader(); DUMP a;"))
                .isEqualTo("(1)\n(2)\n");
        // The client reads the schema first.
        assertThat(Files.readAllLines(opened)).filteredOn("table"::equals).hasSize(2);
    }

    @Test
    void anOutputWhoseFilesAreStillAppearingIsRefused() throws IOException {
        Files.createFile(Files.createDirectory(home.resolve("out")).resolve("_STORE_INCOMPLETE"));
        Files.writeString(Files.createDirectory(home.resolve("out/k=1")).resolve("part-m-00000"), "1\n");
        for (String location : List.of("out", "out/part-*", "out/k=1", "ou*")) {
            assertThat(pig("-x", "local", "-e", "a = LOAD 'folder://" + home + "/" + location + "'; DUMP a;")
                            .err())
                    .contains("/out' is incomplete");
        }
    }

    @Test
    void fsRmHonoursTheTrash() throws IOException {
        Files.createFile(home.resolve("other"));
        assertThat(output("-Dfs.trash.interval=10", "-e", "fs -rm in\nfs -rm -skipTrash other"))
                .isEqualTo("Deleted other\n");
        assertThat(home.resolve(".Trash/Current" + home))
                .isDirectoryContaining("glob:**/in")
                .isDirectoryNotContaining("glob:**/other");
    }

    @Test
    void hadoopRunsTheCommandsThatOnlyItKnows() {
        assertThat(output("-e", "fs -count -q in")).matches(" *none +inf +none +inf +0 +1 +8 in\n");
        assertThat(pig("-e", "fs -truncate 1").err())
                .contains("usage: fs -truncate")
                .doesNotContain("Exception");
        assertThat(pig("-e", "fs -checksum nothing").err()).contains("fs -checksum failed: `nothing': No such file");
    }

    @Test
    void errorsNameTheFix() throws IOException {
        assertThat(pig("-e", "a = LOAD 'absent'; DUMP a;").err())
                .contains("looked in folder://" + home, "file:///PATH or run with -x local");
        assertThat(pig("-e", "ls s3a://bucket/").err()).contains("REGISTER hadoop-aws-");
        assertThat(pig("-e", "ls s3n://bucket/").err()).contains("write s3a://");
        assertThat(pig("-e", "ls other://x/").err()).contains("no file system for 'other:'", "fs.other.impl");
        assertThat(pig("-e", "a = LOAD 'hbase://t'; DUMP a;").err()).contains("USING HBaseStorage");
        assertThat(pig("-e", "ls hdfs:///").err()).contains("set HADOOP_CONF_DIR");
        Files.writeString(site.resolve("hdfs-site.xml"), "<configuration><property>");
        assertThat(pig("-e", "pwd").err())
                .contains("cannot read Hadoop's settings in '" + site.resolve("hdfs-site.xml"));
    }

    @Test
    void aNameNodeThatIsSilentOrDownIsNotWaitedFor() throws IOException {
        String[] arguments;
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            arguments = new String[] {
                "-Dpig.fs.connect.seconds=1", "-e", "ls hdfs://localhost:" + silent.getLocalPort() + "/"
            };
            assertThat(pig(arguments).err()).contains("gave no answer in 1 s; check that it is running");
        }
        assertThat(pig(arguments).err()).contains("check that it is running").doesNotContain("Exception");
    }

    @Test
    void aRegisteredJarMayBringAFileSystem() throws IOException {
        Files.writeString(
                local.resolve("Mine.java"),
                "public class Mine extends " + FolderFileSystem.class.getName()
                        + " { public java.net.URI getUri() { return java.net.URI.create(\"mine:///\"); } }");
        assertThat(locally("REGISTER Mine.java; SET fs.mine.impl Mine; a = LOAD 'mine://" + home + "/in'; DUMP a;"))
                .isEqualTo("(1,a)\n(2,b)\n");
    }
}

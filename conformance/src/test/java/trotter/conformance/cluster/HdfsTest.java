package trotter.conformance.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystem;
import trotter.formats.file.FileSystems;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.file.Staging;
import trotter.hadoop.file.HadoopFileSystems;
import trotter.hadoop.site.HadoopSite;
import trotter.language.catalog.Location;
import trotter.language.setting.Settings;

/** What only a real name node can show. Jobs run on local threads, since the back ends have tests of their own. */
@Tag("cluster")
class HdfsTest {
    private static final String HOME = "hdfs://localhost:8020/user/" + System.getProperty("user.name");

    @TempDir
    Path folder;

    private Cluster cluster;

    @BeforeEach
    void connect() {
        cluster = new Cluster(folder);
    }

    private Cluster.Ending locally(String script) throws Exception {
        return cluster.pig("-x", "local", "-e", script);
    }

    @Test
    void barePathsAreInTheUsersHome() throws Exception {
        cluster.write("note", "kept\n");
        assertThat(cluster.pig("-Dfs.trash.interval=10", "-e", """
                mkdir commands
                cd commands
                pwd
                copyFromLocal note .
                fs -setrep 2 note
                ls
                fs -checksum note
                fs -get note back
                fs -rm note
                """).output().lines())
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo(HOME + "/commands"),
                        line -> assertThat(line).isEqualTo("Replication 2 set: note"),
                        line -> assertThat(line).isEqualTo(HOME + "/commands/note<r 2>\t5"),
                        line -> assertThat(line).startsWith("note\tMD5-of-"));
        assertThat(cluster.pig("-e", "fs -cat .Trash/Current/user/*/commands/note")
                        .output())
                .isEqualTo("kept\n");
        assertThat(folder.resolve("back")).hasContent("kept\n");
    }

    @Test
    void manyBlocksAreReadSortedAndJoinedIntoOnePart() throws Exception {
        cluster.write(
                "numbers",
                IntStream.range(0, 200_000)
                        .mapToObj(number -> number * 7 % 200_000 + "\n")
                        .collect(Collectors.joining()));
        assertThat(locally("""
                SET dfs.blocksize 131072; SET pig.small.input.bytes 0; SET pig.split.bytes 100000;
                mkdir hdfs:///blocks
                cd hdfs:///blocks
                fs -put numbers in
                a = LOAD 'in' AS (n:int);
                STORE a INTO 'out' USING PigStorage('\\t', '-overwrite true');
                exec;
                b = ORDER a BY n PARALLEL 1;
                STORE b INTO 'out' USING PigStorage('\\t', '-overwrite true');
                fs -ls -C . out
                cat out/part-r-00000
                """).output())
                .isEqualTo("in\nout\nout/_SUCCESS\nout/part-r-00000\n"
                        + IntStream.range(0, 200_000)
                                .mapToObj(number -> number + "\n")
                                .collect(Collectors.joining()));
        // It fails unless the copy, which -pb gives the same size of block, has the same checksum.
        cluster.hadoop("distcp", "-Dmapreduce.framework.name=local", "-pb", "/blocks/out", "/blocks/copy")
                .output();
        assertThat(place("hdfs:///blocks/in").fileSystem().hosts("/blocks/in", 200_000, 300_000))
                .hasSize(1);
    }

    @Test
    void usersCodeSeesTheCluster() throws Exception {
        cluster.write("Lines.java", "public class Lines extends org.apache.pig.builtin.PigStorage {}");
        cluster.write("Look.java", """
                public class Look extends org.apache.pig.EvalFunc<String> {
                    public java.util.List<String> getCacheFiles() { return java.util.List.of("hdfs:///users/in#table"); }
                    public String exec(org.apache.pig.data.Tuple input) throws java.io.IOException {
                        var conf = org.apache.pig.impl.util.UDFContext.getUDFContext().getJobConf();
                        return java.nio.file.Files.readString(java.nio.file.Path.of("table")).strip()
                            + conf.get("dfs.replication") + conf.get("fs.defaultFS");
                    }
                }""");
        cluster.compileInto("users.jar");
        cluster.write("in", "row\n");
        assertThat(locally("""
                mkdir hdfs:///users
                fs -put users.jar in hdfs:///users
                SET pig.additional.jars 'hdfs://localhost:8020/users/users.jar';
                a = FOREACH (LOAD 'hdfs:///users/in' USING Lines()) GENERATE $0, Look();
                STORE a INTO 'hdfs:///users/out' USING Lines();
                cat hdfs:///users/out
                """).output()).isEqualTo("row\trow1file:///\n");
    }

    @Test
    void ctrlCLeavesNothingAndARerunAfterAKillWorks() throws Exception {
        cluster.put("/stopped/in", "row\n");
        Place stopped = place("hdfs:///stopped");
        String script =
                "a = STREAM (LOAD 'hdfs:///stopped/in') THROUGH `touch started; %s`; STORE a INTO 'hdfs:///stopped/out';";
        for (boolean kill : List.of(false, true)) {
            try (Cluster.Started run = cluster.startPig("-x", "local", "-e", script.formatted("sleep 600"))) {
                run.await(() -> folder.resolve("started").toFile().delete());
                if (kill) {
                    run.close();
                } else {
                    run.interrupt();
                }
                assertThat(run.finish().status()).isNotZero();
            }
            assertThat(stopped.fileSystem().names("/stopped"))
                    .hasSize(kill ? 2 : 1)
                    .doesNotContain("out");
        }
        assertThat(locally(script.formatted("cat") + " cat hdfs:///stopped/out").output())
                .isEqualTo("row\n");
    }

    @Test
    void aDeadRunIsSweptAndALiveOneIsNot() throws Exception {
        FileSystem files = place("hdfs:///").fileSystem();
        files.makeFolders("/swept");
        Staging dead = files.stage("/swept/out");
        Staging live = files.stage("/swept/out");
        String home = dead.folder().substring(0, dead.folder().lastIndexOf('/'));
        org.apache.hadoop.fs.FileSystem.get(
                        HadoopSite.of(System.getenv()).read().configuration(Settings.DEFAULTS))
                .setTimes(new org.apache.hadoop.fs.Path(home, "owner"), 1, -1);
        files.recover("/swept/out");
        assertThat(files.find(dead.folder())).isNull();
        live.publish(false);
        live.discard();
        dead.discard();
        assertThat(files.names("/swept")).containsExactly("out");
    }

    @Test
    void anInputMayGrowButNotBeReplaced() throws Exception {
        cluster.put("/versions/in", "old\n");
        cluster.write("next", "newer\n");
        DataFile listed = new InputFiles(new Location("hdfs:///versions/in", "/"), fileSystems())
                .all()
                .get(0);
        locally("fs -appendToFile next hdfs:///versions/in").output();
        listed.checkUnchanged();
        locally("fs -put -f next hdfs:///versions/in").output();
        assertThatThrownBy(listed::checkUnchanged).hasMessageContaining("was replaced or rewritten");
    }

    @Test
    void aRefusalIsOneLine() throws Exception {
        cluster.put("/refused/in", "row\n");
        Cluster.Ending ending = cluster.startPigWith(
                        "HADOOP_USER_NAME=guest",
                        "-x",
                        "local",
                        "-e",
                        "a = LOAD 'hdfs:///refused/in'; STORE a INTO 'hdfs:///refused/out';")
                .finish();
        assertThat(ending.err())
                .contains("permission is denied (user=guest, access=WRITE")
                .doesNotContain("\tat ", "Exception");
    }

    private static Place place(String uri) {
        return fileSystems().resolve(uri, "/");
    }

    private static FileSystems fileSystems() {
        HadoopSite site = HadoopSite.of(System.getenv());
        return new FileSystems(
                List.of(new HadoopFileSystems(site, () -> Settings.DEFAULTS, HdfsTest.class::getClassLoader)));
    }
}

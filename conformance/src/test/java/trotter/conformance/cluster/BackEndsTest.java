package trotter.conformance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs whose tasks run in other JVMs, on YARN and on a standalone Spark. */
@Tag("cluster")
class BackEndsTest {
    private static final int VIEWS = 20_000;
    private static final int USERS = 50;

    /** Passes its first argument on. The first task to make enough calls notes them in the file, and then fails as told. */
    private static final String FRAGILE = """
      import java.io.IOException;
      import java.nio.file.*;
      import org.apache.pig.EvalFunc;
      import org.apache.pig.data.Tuple;

      public class Fragile extends EvalFunc<Long> {
          private final Path note;
          private final int calls;
          private final String how;
          private final java.util.List<String> seen = new java.util.ArrayList<>();

          public Fragile(String note, String calls, String how) {
              this.note = Path.of(note);
              this.calls = Integer.parseInt(calls);
              this.how = how;
          }

          @Override
          public Long exec(Tuple input) throws IOException {
              seen.add(input.toDelimitedString("\\t"));
              if (seen.size() == calls && (note.toFile().createNewFile() || how.equals("always"))) {
                  Files.write(note, seen);
                  switch (how) {
                      case "kill" -> Runtime.getRuntime().halt(137);
                      case "hang" -> java.util.concurrent.locks.LockSupport.parkNanos(Long.MAX_VALUE);
                      default -> throw new IOException("the ice is thin");
                  }
              }
              return ((Number) input.get(0)).longValue();
          }
      }
      """;

    /** Like a database, it keeps what any attempt commits. */
    private static final String TABLE = """
            import java.io.IOException;
            import java.nio.file.*;
            import org.apache.hadoop.mapreduce.*;
            import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
            import org.apache.pig.builtin.PigStorage;

            public class Table extends PigStorage {
                private final Path log;

                public Table(String log) {
                    this.log = Path.of(log);
                }

                @Override
                public OutputFormat<Object, Object> getOutputFormat() {
                    return new TextOutputFormat<>() {
                        @Override
                        public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext task) {
                            return new RecordWriter<>() {
                                @Override
                                public void write(Object key, Object row) {}

                                @Override
                                public void close(TaskAttemptContext ended) throws IOException {
                                    Files.writeString(log, "committed\\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                                }
                            };
                        }
                    };
                }
            }
            """;

    @TempDir
    Path folder;

    private Cluster cluster;
    private String home;

    @BeforeEach
    void prepare() throws Exception {
        cluster = new Cluster(folder);
        home = "/back-ends/" + folder.getFileName();
        cluster.write("Fragile.java", FRAGILE);
        cluster.write("Table.java", TABLE);
        cluster.compileInto("udf.jar");
        cluster.write("views", lines(VIEWS, id -> id + "\t" + id % USERS));
        cluster.write("users", lines(USERS, user -> user + "\tuser" + user));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mapreduce", "spark"})
    void killingTasksChangesNothing(String mode) throws Exception {
        Cluster.Ending ending = start(mode, """
        SET pig.small.input.bytes 0;
        SET pig.split.bytes 12000;
        DEFINE InScan Fragile('$HERE/scan', '3000', 'kill');
        DEFINE AfterShuffle Fragile('$HERE/shuffle', '10', 'kill');
        views = LOAD 'views' AS (id:long, user:int);
        users = LOAD 'users' AS (user:int, name:chararray);
        some = SAMPLE views 0.5;
        drawn = FOREACH some GENERATE id, RANDOM() AS luck;
        noted = FOREACH drawn GENERATE InScan(id, luck), luck;
        STORE noted INTO 'noted';
        both = JOIN views BY user, users BY user;
        totals = FOREACH (GROUP both BY name) GENERATE group AS name, SUM(both.id) AS total;
        checked = FOREACH totals GENERATE name, AfterShuffle(total) AS total;
        sorted = ORDER checked BY total DESC PARALLEL 2;
        STORE sorted INTO 'sorted';
        fs -cat sorted/part*
        """).finish();

        assertThat(ending.output()).isEqualTo(lines(USERS, rank -> {
            int user = USERS - 1 - rank;
            return "user" + user + "\t"
                    + LongStream.range(0, VIEWS)
                            .filter(id -> id % USERS == user)
                            .sum();
        }));
        assertThat(folder.resolve("shuffle")).exists();
        List<String> noted = cluster.fs("-cat", home + "/noted/*").lines().toList();
        assertThat(new HashSet<>(noted)).hasSameSizeAs(noted).containsAll(Files.readAllLines(folder.resolve("scan")));
        assertThat(ending.err())
                .contains(
                        "read   20,000 rows from 'views'",
                        "stored 50 rows in 'sorted'",
                        String.format(Locale.ROOT, "stored %,d rows in 'noted'", noted.size()));
        assertThat(names("/sorted")).containsExactly("_SUCCESS", "part-r-00000", "part-r-00001");
        assertNothingIsLeftBut("noted", "sorted", "users", "views");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mapreduce", "spark", "spark on yarn"})
    void tasksGetCopiesOfTheScriptsFiles(String mode) throws Exception {
        cluster.write("words.py", "GREETING = 'hé'\n");
        cluster.write("udf.py", """
        from pig_util import outputSchema
        import words

        @outputSchema('text:chararray')
        def greet(name):
            return words.GREETING + ' ' + name

        @outputSchema('path:chararray')
        def place():
            return words.__file__
        """);
        cluster.write("old.py", "@outputSchema('n:int')\ndef twice(n):\n    return 2 * n\n");
        cluster.write("add.sh", "echo 'a word from the task' >&2; sed \"s/$/\\t$(cat shipped)\\t$(cat cached)/\"\n");
        cluster.write("shipped", "by ship");
        cluster.put(home + "/far", "by cache");
        Cluster.Ending ending = start(mode, """
        REGISTER 'udf.py' USING streaming_python AS new;
        REGISTER 'old.py' USING jython AS old;
        DEFINE Once Fragile('$HERE/once', '1', 'throw');
        DEFINE add `sh add.sh` SHIP('shipped') CACHE('$HOME_FOLDER/far#cached');
        users = LOAD 'users' USING org.apache.pig.builtin.PigStorage() AS (user:int, name:chararray);
        one = FILTER users BY user == 7;
        made = FOREACH one GENERATE Once(user), old.twice(user), new.greet(name), (new.place() == '$HERE/words.py' ? 'own' : 'copy'), (int) name;
        streamed = STREAM made THROUGH add AS (a:long, b:int, c:chararray, d:chararray, e:int, f:chararray, g:chararray);
        STORE streamed INTO 'orc' USING OrcStorage();
        STORE streamed INTO 'avro' USING AvroStorage();
        STORE streamed INTO 'parquet' USING ParquetStorer();
        exec;
        orc = LOAD 'orc' USING OrcStorage();
        avro = LOAD 'avro' USING AvroStorage();
        parquet = LOAD 'parquet' USING ParquetLoader();
        every = UNION orc, avro, parquet;
        DUMP every;
        """).finish();

        assertThat(ending.output()).isEqualTo("(7,14,hé user7,copy,,by ship,by cache)\n".repeat(3));
        assertThat(folder.resolve("once")).exists();
        assertThat(ending.err())
                .contains("a word from the task", "such as 'user7'")
                .doesNotContain("the ice is thin");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mapreduce", "spark"})
    void aFailedTaskIsReportedAtItsLineAndSparesOtherOutputs(String mode) throws Exception {
        Cluster.Ending ending = start(mode, """
        SET mapreduce.map.maxattempts 2;
        DEFINE Broken Fragile('$HERE/note', '5', 'always');
        users = LOAD 'users' AS (user:int, name:chararray);
        broken = FOREACH users GENERATE Broken(user);
        counted = FOREACH (GROUP broken ALL) GENERATE COUNT(broken);
        STORE counted INTO 'counted';
        STORE users INTO 'copy';
        STORE users INTO 'table' USING Table('$HERE/table');
        """).finish();

        assertThat(ending.status()).isNotZero();
        assertThat(ending.err())
                .contains(
                        "the ice is thin",
                        "broken = FOREACH users GENERATE Broken(user);",
                        "Fragile.java:",
                        "stored 50 rows in 'copy'")
                .doesNotContain("\tat ");
        assertThat(folder.resolve("table")).hasContent("committed");
        assertNothingIsLeftBut("copy", "table", "users", "views");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mapreduce", "spark"})
    void ctrlCKillsTheJob(String mode) throws Exception {
        try (Cluster.Started pig = start(mode, """
        DEFINE Stuck Fragile('$HERE/note', '5000', 'hang');
        views = LOAD 'views' AS (id:long, user:int);
        stuck = FOREACH views GENERATE Stuck(id);
        STORE stuck INTO 'out';
        """)) {
            pig.await(() -> Files.exists(folder.resolve("note")));
            List<ProcessHandle> tasks =
                    ProcessHandle.allProcesses().filter(BackEndsTest::runsTasks).toList();
            pig.interrupt();

            assertThat(pig.finish().err()).contains("cancelled");
            assertThat(tasks).isNotEmpty();
            for (ProcessHandle task : tasks) {
                task.onExit().get(2, TimeUnit.MINUTES);
            }
        }
        assertNothingIsLeftBut("users", "views");
    }

    @Test
    void sparksOwnStackTracesAreShownOnlyOnRequest() throws Exception {
        cluster.write("Straggler.java", """
                package org.apache.spark;

                public class Straggler extends Thread {
                    public void run() {
                        throw new IllegalStateException("from a thread of Spark");
                    }
                }""");
        cluster.write("Noisy.java", """
                public class Noisy extends org.apache.pig.builtin.PigStorage {
                    public Noisy() throws InterruptedException {
                        new Exception("from the user").printStackTrace();
                        scala.concurrent.ExecutionContext.defaultReporter().apply(new Exception("from a future"));
                        Thread straggler = new org.apache.spark.Straggler();
                        straggler.start();
                        straggler.join();
                    }
                }""");
        cluster.compileInto("noisy.jar");
        cluster.write("noisy.pig", "REGISTER noisy.jar; a = LOAD 'users' USING Noisy() AS (n); DESCRIBE a;");

        Cluster.Ending quiet = cluster.pig("-x", "spark_local", "noisy.pig");
        Cluster.Ending verbose = cluster.pig("-x", "spark_local", "-v", "noisy.pig");

        assertThat(quiet.output()).isEqualTo(verbose.output());
        assertThat(quiet.err()).contains("from the user").doesNotContain("from a future", "from a thread");
        assertThat(verbose.err()).contains("from the user", "from a future", "from a thread");
    }

    @Test
    void settingsReachTheJob() throws Exception {
        Cluster.Ending ending = start("mapreduce", """
        SET mapred.job.queue.name 'nowhere';
        users = LOAD 'users';
        STORE users INTO 'out';
        """).finish();

        assertThat(ending.err()).contains("unknown queue: nowhere", "SET mapreduce.job.queuename");
        assertNothingIsLeftBut("users", "views");
    }

    private Cluster.Started start(String mode, String script) throws IOException {
        cluster.write(
                "script.pig",
                "REGISTER udf.jar; mkdir $HOME_FOLDER; cd $HOME_FOLDER; fs -put views users .;\n" + script);
        return cluster.startPig(
                "-Dpig.temp.dir=" + home,
                "-Dspark.master=" + (mode.endsWith("yarn") ? "yarn" : System.getenv("SPARK_MASTER")),
                "-x",
                mode.split(" ", -1)[0],
                "-p",
                "HERE=" + folder,
                "-p",
                "HOME_FOLDER=" + home,
                "script.pig");
    }

    private void assertNothingIsLeftBut(String... names) throws Exception {
        assertThat(names("")).containsExactly(names);
    }

    private List<String> names(String inside) throws Exception {
        return cluster.fs("-ls", "-C", home + inside)
                .lines()
                .map(path -> path.substring(path.lastIndexOf('/') + 1))
                .toList();
    }

    private static boolean runsTasks(ProcessHandle process) {
        String line = process.info().commandLine().orElse("");
        return line.contains(System.getenv("CLUSTER_HOME"))
                && (line.contains("YarnChild") || line.contains("CoarseGrainedExecutorBackend"));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }
}

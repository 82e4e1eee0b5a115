package trotter.conformance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One task that is preempted, stuck, broken and slow in turn. It is a single job, because each costs many seconds. */
@Tag("cluster")
class OperationsTest {
    /** Counts its calls. Halfway through, each attempt takes the next of its turns, and leaves a file of that name. */
    private static final String TROUBLED = """
            import java.io.*;
            import org.apache.pig.EvalFunc;
            import org.apache.pig.data.Tuple;
            import org.apache.pig.tools.pigstats.PigStatusReporter;

            public class Troubled extends EvalFunc<Long> {
                private final String folder;
                private final String[] turns;
                private String turn = "";
                private int calls;

                public Troubled(String folder, String turns) {
                    this.folder = folder;
                    this.turns = turns.split(" ");
                }

                @Override
                public Long exec(Tuple input) throws IOException {
                    PigStatusReporter.getInstance().incrCounter("test", "calls", 1);
                    if (++calls == 10_000) {
                        for (int i = 0; turn.isEmpty(); i++) {
                            turn = new File(folder, turns[i]).createNewFile() ? turns[i] : "";
                        }
                    }
                    while (turn.equals("waiting")) {
                        pause();
                        progress();
                    }
                    while (turn.equals("stuck")) {
                        pause();
                    }
                    if (turn.equals("broken")) {
                        throw new IOException("the ice is thin");
                    }
                    if (turn.equals("slow") && calls < 10_018) {
                        pause();
                    }
                    return Runtime.getRuntime().maxMemory() >> 20;
                }

                private static void pause() throws IOException {
                    try {
                        Thread.sleep(400);
                    } catch (InterruptedException stopped) {
                        throw new InterruptedIOException();
                    }
                }
            }
            """;

    /** Prints the client's counter while a later statement is planned. */
    private static final String TOTAL = """
            import org.apache.pig.impl.logicalLayer.schema.Schema;
            import org.apache.pig.tools.pigstats.PigStatusReporter;

            public class Total extends org.apache.pig.EvalFunc<Long> {
                @Override
                public Long exec(org.apache.pig.data.Tuple input) {
                    return null;
                }

                @Override
                public Schema outputSchema(Schema input) {
                    long calls = PigStatusReporter.getInstance().getCounter("test", "calls").getValue();
                    return new Schema(new Schema.FieldSchema("calls_" + calls, org.apache.pig.data.DataType.LONG));
                }
            }
            """;

    /** A connector in Hadoop's own package, which only its service file names. */
    private static final String CONNECTOR = """
            package org.apache.hadoop.fs.shipped;

            public class Shipped extends org.apache.hadoop.fs.RawLocalFileSystem {
                @Override
                public String getScheme() {
                    return "shipped";
                }

                @Override
                public java.net.URI getUri() {
                    return java.net.URI.create("shipped:///");
                }

                @Override
                public org.apache.hadoop.fs.FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws java.io.IOException {
                    var local = super.getFileStatus(path);
                    return new org.apache.hadoop.fs.FileStatus(local.getLen(), local.isDirectory(), 1, 1 << 20, 0, local.getPath());
                }
            }
            """;

    /** Reads all its input at once, and then prints slowly for longer than the timeout. */
    private static final String COMMAND = "sort -u >rows; for i in $(seq 18); do cat rows; sleep 0.4; done";

    private static final int MOST_STATUS_CALLS = 20;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"mapreduce", "spark"})
    void onlyAStuckOrBrokenAttemptUsesUpARetry(String mode) throws Exception {
        boolean mapReduce = mode.equals("mapreduce");
        Cluster cluster = new Cluster(folder);
        cluster.write("Shipped.java", CONNECTOR);
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(
                services.resolve("org.apache.hadoop.fs.FileSystem"), "org.apache.hadoop.fs.shipped.Shipped\n");
        cluster.compileInto("spark-scala-connector.jar");
        Cluster.runTool(
                "jar", "uf", folder + "/spark-scala-connector.jar", "-C", folder.toString(), "META-INF/services");
        Files.delete(folder.resolve("Shipped.java"));
        cluster.write("Troubled.java", TROUBLED);
        cluster.write("Total.java", TOTAL);
        cluster.compileInto("udf.jar");
        cluster.write(
                "in", IntStream.range(10_000, 30_000).mapToObj(n -> n + "\n").collect(Collectors.joining()));
        cluster.write("slow.sh", "cd \"$(dirname \"$1\")\"; " + COMMAND);
        cluster.write("script.pig", """
                REGISTER udf.jar;
                SET pig.small.input.bytes 0;
                SET pig.split.bytes 20000;
                SET mapreduce.task.timeout 5000;
                SET mapreduce.map.maxattempts 3;
                SET spark.task.maxFailures 3;
                SET mapreduce.map.java.opts '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx200m';
                SET pig.task.heap.mb 700;
                DEFINE Troubled Troubled('$HERE', '$TURNS stuck broken slow again');
                numbers = LOAD 'shipped://$HERE/in' AS (n:int);
                heaps = FOREACH numbers GENERATE Troubled(n) AS megabytes;
                large = FOREACH heaps GENERATE (megabytes > 600 ? true : false);
                streamed = STREAM large THROUGH `sh slow.sh $HERE/in`;
                DUMP streamed;
                total = FOREACH numbers GENERATE Total();
                DESCRIBE total;
                """.replace("$TURNS ", mapReduce ? "waiting " : ""));

        try (Cluster.Started pig = cluster.startPigWith(
                "PIG_CLASSPATH=" + folder.resolve("spark-scala-connector.jar"),
                "-x",
                mode,
                "-p",
                "HERE=" + folder,
                "script.pig")) {
            if (mapReduce) {
                pig.await(() -> Files.exists(folder.resolve("waiting")));
                preempt(
                        cluster,
                        Pattern.compile("job_(\\d+_\\d+)")
                                .matcher(Files.readString(pig.err()))
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .group(1));
            }
            assertThat(pig.finish().output()).isEqualTo("(true)\n".repeat(18) + "total: {calls_20000: long}\n");
        }
        assertThat(folder.resolve("slow")).exists();
        assertThat(folder.resolve("again")).doesNotExist();
    }

    /** Hadoop treats an attempt that is killed by hand as it does one that is preempted. */
    private void preempt(Cluster cluster, String job) throws Exception {
        Pattern halfway = Pattern.compile("map\\(\\) completion: 0\\.[3-6]");
        String status = "";
        for (int asked = 0;
                asked < MOST_STATUS_CALLS && !halfway.matcher(status).find();
                asked++) {
            status = cluster.hadoop("job", "-status", "job_" + job).output();
        }
        assertThat(status).containsPattern(halfway);
        cluster.hadoop("job", "-kill-task", "attempt_" + job + "_m_000000_0").output();
    }
}

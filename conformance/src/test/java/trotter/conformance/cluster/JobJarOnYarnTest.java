package trotter.conformance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MAPREDUCE with a real job, on YARN. */
@Tag("cluster")
class JobJarOnYarnTest {
    @TempDir
    Path folder;

    private Cluster cluster;

    @BeforeEach
    void compile() throws IOException {
        cluster = new Cluster(folder);
        Files.copy(Path.of("src/test/resources/jobs/Count.java"), folder.resolve("Count.java"));
        cluster.compileInto("count.jar");
    }

    private String script(String home, String arguments) throws Exception {
        cluster.put(home + "/lines", "a b a\n");
        return """
            cd %s;
            SET mapreduce.job.queuename other;
            a = LOAD 'lines';
            b = MAPREDUCE 'count.jar' STORE a INTO 'text' LOAD 'counted' AS (word, n:int) `Count text counted %s`;
            DUMP b;
            """.formatted(home, arguments);
    }

    @Test
    void theJobReadsAndWritesHdfs() throws Exception {
        Cluster.Ending run = cluster.pig("-x", "mapreduce", "-e", script("job-jar", ""));
        assertThat(run.output().lines()).containsExactlyInAnyOrder("(a,2)", "(b,1)");
        assertThat(run.err()).contains("submitted job_").doesNotContain("submitted job_local");
        assertThat(cluster.fs("-ls", "-C", "job-jar").lines()).containsExactly("job-jar/counted", "job-jar/lines");
    }

    @Test
    void controlCKillsTheJob() throws Exception {
        try (Cluster.Started pig = cluster.startPig("-x", "mapreduce", "-e", script("job-jar-stuck", "stuck"))) {
            pig.await(() -> Files.exists(folder.resolve("child")));
            pig.interrupt();
            assertThat(pig.finish().status()).isEqualTo(130);
        }
        String job = Files.readString(folder.resolve("job"));
        assertThat(cluster.hadoop("job", "-list", "all").output().lines().filter(line -> line.contains(job)))
                .singleElement()
                .asString()
                .contains("KILLED", "other");
    }
}

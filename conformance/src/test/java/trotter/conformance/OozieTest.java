package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs Oozie's own pig action in local mode, with Oozie's jars before ours. scripts/cluster-checks/oozie does so on YARN. */
class OozieTest {
    @TempDir
    Path folder;

    @Test
    void theActionReportsItsJobAndItsStatistics() throws IOException {
        Run run = runAction("STORE (FILTER (LOAD 'in' AS (n:int)) BY n > $least) INTO 'out';");
        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(folder.resolve("out/part-m-00000")).hasContent("2\n3\n");
        JsonNode statistics =
                new ObjectMapper().readTree(folder.resolve("statistics").toFile());
        assertThat(statistics.get("RECORD_WRITTEN").asText()).isEqualTo("2");
        assertThat(statistics.get("FEATURES").asText()).isEqualTo("FILTER");
        JsonNode job = statistics.get(Files.readString(folder.resolve("children")));
        assertThat(job.get("MAP_INPUT_RECORDS").asText()).isEqualTo("3");
        assertThat(job.get("BYTES_WRITTEN").asText()).isEqualTo("4");
    }

    @Test
    void aFailedScriptFailsTheActionAndIsInItsLog() throws IOException {
        Run run = runAction("STORE (LOAD 'absent$least') INTO 'out';");
        assertThat(run.exitCode()).isNotZero();
        assertThat(run.err()).containsSubsequence("Pig logfile dump", "absent1", "LauncherMainException");
    }

    private Run runAction(String script) throws IOException {
        Files.writeString(folder.resolve("in"), "1\n2\n3\n");
        Files.writeString(folder.resolve("job.pig"), script);
        Configuration action = new Configuration(false);
        action.set("oozie.pig.script", "job.pig");
        action.set("oozie.pig.params.size", "1");
        action.set("oozie.pig.params.0", "least=1");
        action.set("oozie.action.external.stats.write", "true");
        action.set("exectype", "local");
        try (OutputStream out = Files.newOutputStream(folder.resolve("action.xml"))) {
            action.writeXml(out);
        }
        String oozie = Stream.of("oozie-commons-lang.jar", "oozie-launcher.jar", "oozie-pig.jar")
                .map(jar -> Workspace.PUBLISHED.resolve(jar) + File.pathSeparator)
                .collect(Collectors.joining());
        return Running.start(
                        folder,
                        List.of(
                                Running.JAVA,
                                "-XX:TieredStopAtLevel=1",
                                "-Doozie.action.conf.xml=" + folder.resolve("action.xml"),
                                "-Doozie.launcher.job.id=launcher",
                                "-Doozie.job.launch.time=1",
                                "-Doozie.action.externalChildIDs=children",
                                "-Doozie.action.stats.properties=statistics",
                                "-cp",
                                oozie + System.getProperty("java.class.path"),
                                "org.apache.oozie.action.hadoop.PigMain"))
                .finish();
    }
}

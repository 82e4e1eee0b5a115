package org.apache.pig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigProgressNotificationListener;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.ScriptState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PigRunnerTest {
    @TempDir
    Path folder;

    private final List<String> heard = new ArrayList<>();
    private final PigProgressNotificationListener listener = (PigProgressNotificationListener) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {PigProgressNotificationListener.class},
            (proxy, method, arguments) -> {
                heard.add(method.getName().replace("Notification", ""));
                return null;
            });

    private String[] command(String script) throws IOException {
        Files.writeString(folder.resolve("in"), "a\t1\nb\t2\n");
        return new String[] {
            "-x",
            "local",
            "-p",
            "here=" + folder,
            Files.writeString(folder.resolve("job.pig"), script).toString()
        };
    }

    @Test
    void statisticsDescribeInputsAndOutputs() throws IOException {
        PigStats statistics = PigRunner.run(
                command("a = LOAD '$here/in'; b = FILTER a BY $1 > 1; STORE b INTO '$here/out';"), listener);
        assertThat(statistics.getReturnCode()).isEqualTo(PigRunner.ReturnCode.SUCCESS);
        assertThat(statistics.getNumberJobs()).isEqualTo(1);
        assertThat(statistics.getOutputLocations()).containsExactly("file://" + folder + "/out");
        assertThat(statistics.getOutputAlias("out")).isEqualTo("b");
        assertThat(statistics.getInputStats().get(0).getNumberRecords()).isEqualTo(2);
        OutputStats output = statistics.result("b");
        assertThat(output.getFunctionName()).isEqualTo("org.apache.pig.builtin.PigStorage");
        assertThat(output.getBytes()).isEqualTo(4);
        assertThat(output.iterator().next().toString()).isEqualTo("(b,2)");
        assertThat(heard)
                .containsSubsequence(
                        "launchStarted", "jobStarted", "outputCompleted", "jobFinished", "launchCompleted");
    }

    @Test
    void eachMapReduceJobHasItsOwnStatistics() throws IOException {
        String script = """
        a = LOAD '$here/in' AS (name, n:int);
        b = FOREACH (GROUP a BY name) GENERATE SUM(a.n) AS n;
        STORE b INTO '$here/sums';
        c = FOREACH (GROUP b BY n % 2) GENERATE COUNT(b);
        STORE c INTO '$here/counts';
        """;
        String[] command = command(script);
        command[1] = "mapreduce";
        PigStats statistics = PigRunner.run(command, listener);
        assertThat(statistics.getJobGraph().getJobList())
                .extracting(
                        job -> job.getInputs().size(),
                        JobStats::getMapInputRecords,
                        JobStats::getReduceOutputRecords,
                        JobStats::getRecordWrittern,
                        JobStats::getFeature)
                .containsExactly(tuple(1, 2L, 4L, 2L, "GROUP_BY"), tuple(0, 2L, 0L, 2L, "GROUP_BY"));
        assertThat(statistics.getJobGraph().getSinks())
                .singleElement()
                .extracting(JobStats::getJobId)
                .asString()
                .matches("job_local\\d+_\\d+");
        assertThat(heard).filteredOn("jobStarted"::equals).hasSize(2);
        assertThat(statistics.getScript()).isEqualTo(script);
        assertThat(statistics.getScriptId()).isEqualTo(ScriptState.get().getId());
    }

    @Test
    void failuresAreReturnedAndNotThrown() throws IOException {
        PigStats partial = PigRunner.run(
                command("STORE (LOAD '$here/in') INTO '$here/one'; STORE (LOAD '$here/absent') INTO '$here/two';"),
                listener);
        assertThat(partial.getReturnCode()).isEqualTo(PigRunner.ReturnCode.PARTIAL_FAILURE);
        assertThat(partial.getOutputStats())
                .extracting(OutputStats::isSuccessful)
                .containsExactly(true, false);
        assertThat(heard).contains("jobFailed");
        PigStats invalid = PigRunner.run(command("DUMP nothing;"), null);
        assertThat(invalid.getReturnCode()).isEqualTo(PigRunner.ReturnCode.PIG_EXCEPTION);
        assertThat(invalid.getErrorMessage()).contains("job.pig:1:6");
        assertThat(PigRunner.run(new String[] {"-nonsense"}, null).getErrorMessage())
                .contains("unknown flag");
    }

    @Test
    void mainLeavesItsCallerRunning() throws IOException {
        Main.main(command("STORE (LOAD '$here/in') INTO '$here/out';"));
        assertThat(folder.resolve("out/_SUCCESS")).exists();
        assertThatThrownBy(() -> Main.main(command("DUMP nothing;"))).hasMessageContaining("code 6");
    }
}

package trotter.hadoop.jar;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Finds the jobs that a user's program has submitted to YARN by a tag in their settings, since the program does not
 * tell us their ids.
 */
final class TaggedJobs {
    static final String SETTING = "mapreduce.job.tags";

    private TaggedJobs() {}

    /** Kills the tagged jobs that are still running, or prints a warning if it cannot. */
    static void kill(Configuration cluster, String tag, OutputStream errors) {
        if (!"yarn".equals(cluster.getTrimmed("mapreduce.framework.name"))) {
            return;
        }
        Configuration impatient = new YarnConfiguration(cluster);
        // Hadoop would try for a quarter of an hour.
        impatient.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 3000);
        impatient.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 1000);
        impatient.setInt("ipc.client.connect.max.retries", 0);
        impatient.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
        try (YarnClient yarn = YarnClient.createYarnClient()) {
            yarn.init(impatient);
            yarn.start();
            EnumSet<YarnApplicationState> live = EnumSet.complementOf(EnumSet.of(
                    YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED));
            for (ApplicationReport job : yarn.getApplications(Set.of(), live, Set.of(tag))) {
                yarn.killApplication(job.getApplicationId());
            }
        } catch (IOException | YarnException failure) {
            new PrintStream(errors, true, StandardCharsets.UTF_8)
                    .println("warning: jobs with the tag " + tag + " may still run on YARN: " + failure.getMessage());
        }
    }
}

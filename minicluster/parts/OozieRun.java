package trotter.minicluster;

import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.apache.oozie.local.LocalOozie;

/**
 * The command oozie-run. It starts Oozie's server, and runs the workflow of each file of job properties in turn.
 *
 * <p>Beside FILE it writes FILE.status, and from the action named pig FILE.children and FILE.stats. A workflow with the
 * property {@code kill} is killed once it runs a MapReduce job, whose last state is then in FILE.killed.
 */
public final class OozieRun {
    public static void main(String[] files) {
        try (YarnClient yarn = YarnClient.createYarnClient()) {
            yarn.init(new YarnConfiguration());
            yarn.start();
            LocalOozie.start();
            for (String file : files) {
                run(file, LocalOozie.getClient(System.getenv("OOZIE_USER")), yarn);
            }
            System.exit(0);
        } catch (Throwable failure) {
            failure.printStackTrace(System.out);
            System.exit(1);
        }
    }

    private static void run(String file, OozieClient oozie, YarnClient yarn) throws Exception {
        Properties properties = oozie.createConfiguration();
        try (Reader text = Files.newBufferedReader(Path.of(file))) {
            properties.load(text);
        }
        String id = oozie.run(properties);
        ApplicationReport killed = null;
        while (oozie.getJobInfo(id).getEndTime() == null) {
            if (oozie.getJobInfo(id).getStatus() == WorkflowJob.Status.SUSPENDED) {
                throw new IllegalStateException("Oozie has suspended " + file + ": see its log");
            }
            List<ApplicationReport> running =
                    yarn.getApplications(Set.of("MAPREDUCE"), EnumSet.of(YarnApplicationState.RUNNING));
            if (properties.containsKey("kill") && killed == null && !running.isEmpty()) {
                killed = running.get(0);
                oozie.kill(id);
            }
            Thread.sleep(500);
        }
        if (killed != null) {
            while (killed.getFinishTime() == 0) {
                Thread.sleep(500);
                killed = yarn.getApplicationReport(killed.getApplicationId());
            }
            write(file + ".killed", killed.getFinalApplicationStatus());
        }
        write(file + ".status", oozie.getJobInfo(id).getStatus());
        WorkflowAction action = oozie.getWorkflowActionInfo(id + "@pig");
        write(file + ".children", action.getExternalChildIDs());
        write(file + ".stats", action.getStats());
        System.out.println(file + ": " + action.getStatus() + " " + Objects.toString(action.getErrorMessage(), ""));
    }

    private static void write(String file, Object value) throws Exception {
        Files.writeString(Path.of(file), Objects.toString(value, ""));
    }
}

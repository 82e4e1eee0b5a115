package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import trotter.engine.job.JobResult;
import trotter.engine.remote.RemoteJob;
import trotter.engine.stage.Stage;
import trotter.engine.task.Resources;
import trotter.formats.file.Place;
import trotter.hadoop.site.ClusterErrors;

/** Runs one job as a sequence of MapReduce jobs, one for each {@link StageGroup}. */
final class MapReduceRun {
    private static final long LOCAL_POLL_MILLISECONDS = 5;
    private static final long CLUSTER_POLL_MILLISECONDS = 250;
    private static final int EVENTS_PER_CALL = 1000;
    private static final String MORE_MEMORY = "SET mapreduce.map.memory.mb 4096; SET mapreduce.reduce.memory.mb 4096;";

    private final RemoteJob remote;
    private final JobSubmitter submitter;
    private final JobFolder jobFolder;
    private final Consumer<String> notes;
    private final BlockFileIndex blockFiles = new BlockFileIndex();

    MapReduceRun(RemoteJob remote, JobSubmitter submitter, JobFolder jobFolder, Consumer<String> notes) {
        this.remote = remote;
        this.submitter = submitter;
        this.jobFolder = jobFolder;
        this.notes = notes;
    }

    JobResult run() {
        List<Stage> waiting = new ArrayList<>(remote.stages());
        while (!waiting.isEmpty()) {
            StageGroup group = StageGroup.next(remote, waiting, blockFiles);
            run(group);
            waiting.removeIf(stage -> group.runs(stage) || !remote.isWanted(stage));
        }
        try (Resources resources = new Resources()) {
            return remote.finish(exchange -> BlockFile.contents(blockFiles.of(List.of(exchange)), resources));
        }
    }

    private void run(StageGroup group) {
        remote.throwIfCancelled();
        try {
            Place manifests = jobFolder.newFolder("manifests");
            try (Job job = submitter.submit(group, blockFiles, manifests)) {
                if (!submitter.isLocal()) {
                    notes.accept(job.getJobID() + " is at " + job.getTrackingURL());
                }
                watch(job, group, manifests);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (IOException | ClassNotFoundException | IllegalArgumentException failure) {
            remote.fail(
                    group.stages(),
                    ClusterErrors.describe(
                            "cannot run a MapReduce job", ClusterErrors.diagnostics(failure), MORE_MEMORY));
        }
    }

    /**
     * Collects reports until the MapReduce job ends. Kills it if the user cancels, or once all its sinks have failed.
     */
    private void watch(Job job, StageGroup group, Place manifests) throws IOException, InterruptedException {
        boolean complete = false;
        try {
            while (!complete && group.stages().stream().anyMatch(remote::isWanted)) {
                Thread.sleep(submitter.isLocal() ? LOCAL_POLL_MILLISECONDS : CLUSTER_POLL_MILLISECONDS);
                remote.throwIfCancelled();
                complete = job.isComplete();
                for (AttemptManifest manifest : AttemptManifest.collect(manifests)) {
                    if (remote.accept(manifest.report())) {
                        blockFiles.put(manifest.stage(), manifest.index(), manifest.files());
                    }
                }
            }
        } finally {
            if (!complete) {
                kill(job);
            }
        }
        if (complete && !(job.isSuccessful() && group.stages().stream().allMatch(remote::hasEnded))) {
            remote.fail(
                    group.stages(),
                    ClusterErrors.describe(
                            job.getJobID() + " ended as " + job.getJobState(), diagnostics(job), MORE_MEMORY));
        }
    }

    /**
     * Kills the job. The local runner's tasks keep writing until they notice, so wait for them, or they would leave
     * files behind.
     */
    private void kill(Job job) throws IOException, InterruptedException {
        job.killJob();
        while (submitter.isLocal() && !job.isComplete()) {
            Thread.sleep(LOCAL_POLL_MILLISECONDS);
        }
    }

    /** Hadoop's diagnostics for the last failed attempt, followed by those for the job. */
    private static String diagnostics(Job job) throws IOException, InterruptedException {
        TaskCompletionEvent failed = null;
        int from = 0;
        TaskCompletionEvent[] events;
        do {
            events = job.getTaskCompletionEvents(from, EVENTS_PER_CALL);
            from += events.length;
            for (TaskCompletionEvent event : events) {
                if (event.getStatus() == TaskCompletionEvent.Status.FAILED
                        || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
                    failed = event;
                }
            }
        } while (events.length > 0);
        return (failed == null ? "" : String.join("\n", job.getTaskDiagnostics(failed.getTaskAttemptId())) + "\n")
                + job.getStatus().getFailureInfo();
    }
}

package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import trotter.engine.job.ClusterJob;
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
                ClusterJob.Listener listener = remote.listener();
                if (listener != null) {
                    listener.started(job.getJobID().toString());
                }
                try {
                    watch(job, group, manifests);
                } finally {
                    if (listener != null) {
                        listener.ended(JobStatistics.of(job, group, remote));
                    }
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (IOException | ClassNotFoundException | IllegalArgumentException failure) {
            remote.fail(
                    group.stages(),
                    ClusterErrors.describe(
                            "cannot run a MapReduce job", ClusterErrors.diagnostics(failure), submitter.moreMemory()));
        }
    }

    /**
     * Collects reports until the MapReduce job ends. Kills it if the user cancels, or once all its sinks have failed.
     */
    private void watch(Job job, StageGroup group, Place manifests) throws IOException, InterruptedException {
        boolean complete = false;
        AttemptEvents events = new AttemptEvents(job, new FailedAttempts(jobFolder.folder()));
        try {
            while (!complete && group.stages().stream().anyMatch(remote::isWanted)) {
                Thread.sleep(submitter.isLocal() ? LOCAL_POLL_MILLISECONDS : CLUSTER_POLL_MILLISECONDS);
                remote.throwIfCancelled();
                JobStatus status = job.getStatus();
                complete = status.isJobComplete();
                if (!complete) {
                    events.poll();
                }
                group.mapStages().forEach(stage -> remote.advance(stage.id(), status.getMapProgress()));
                group.reduceStages().forEach(stage -> remote.advance(stage.id(), status.getReduceProgress()));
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
                            job.getJobID() + " ended as " + job.getJobState(),
                            events.diagnostics(),
                            submitter.moreMemory()));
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
}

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

/** One of our jobs as a chain of Hadoop's, each watched until it ends. */
final class MapReduceRun {
    private static final long LOCAL_POLL_MILLISECONDS = 5;
    private static final long CLUSTER_POLL_MILLISECONDS = 250;
    private static final int EVENTS_PER_CALL = 1000;
    private static final String MORE_MEMORY = "SET mapreduce.map.memory.mb 4096; SET mapreduce.reduce.memory.mb 4096;";

    private final RemoteJob remote;
    private final Submitter submitter;
    private final JobFolder scratch;
    private final Consumer<String> notes;
    private final PendingBlockFiles held = new PendingBlockFiles();

    MapReduceRun(RemoteJob remote, Submitter submitter, JobFolder scratch, Consumer<String> notes) {
        this.remote = remote;
        this.submitter = submitter;
        this.scratch = scratch;
        this.notes = notes;
    }

    JobResult run() {
        List<Stage> waiting = new ArrayList<>(remote.stages());
        while (!waiting.isEmpty()) {
            StageGroup round = StageGroup.next(remote, waiting, held);
            run(round);
            waiting.removeIf(stage -> round.runs(stage) || !remote.isWanted(stage));
        }
        try (Resources resources = new Resources()) {
            return remote.finish(exchange -> BlockFile.contents(held.of(List.of(exchange)), resources));
        }
    }

    private void run(StageGroup round) {
        remote.throwIfCancelled();
        try {
            Place receipts = scratch.newFolder("receipts");
            try (Job job = submitter.submit(round, held, receipts)) {
                if (!submitter.isLocal()) {
                    notes.accept(job.getJobID() + " is at " + job.getTrackingURL());
                }
                watch(job, round, receipts);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (IOException | ClassNotFoundException | IllegalArgumentException failure) {
            remote.fail(
                    round.stages(),
                    ClusterErrors.describe("cannot run a MapReduce job", ClusterErrors.account(failure), MORE_MEMORY));
        }
    }

    /** The job is killed if the user cancels, or as soon as nothing that it could still make is wanted. */
    private void watch(Job job, StageGroup round, Place receipts) throws IOException, InterruptedException {
        boolean complete = false;
        try {
            while (!complete && round.stages().stream().anyMatch(remote::isWanted)) {
                Thread.sleep(submitter.isLocal() ? LOCAL_POLL_MILLISECONDS : CLUSTER_POLL_MILLISECONDS);
                remote.throwIfCancelled();
                complete = job.isComplete();
                for (AttemptManifest receipt : AttemptManifest.collect(receipts)) {
                    if (remote.accept(receipt.report())) {
                        held.put(receipt.stage(), receipt.index(), receipt.files());
                    }
                }
            }
        } finally {
            if (!complete) {
                kill(job);
            }
        }
        if (complete && !(job.isSuccessful() && round.stages().stream().allMatch(remote::hasEnded))) {
            remote.fail(
                    round.stages(),
                    ClusterErrors.describe(
                            job.getJobID() + " ended as " + job.getJobState(), account(job), MORE_MEMORY));
        }
    }

    /** The local runner's tasks write on until they notice, which would leave files behind. */
    private void kill(Job job) throws IOException, InterruptedException {
        job.killJob();
        while (submitter.isLocal() && !job.isComplete()) {
            Thread.sleep(LOCAL_POLL_MILLISECONDS);
        }
    }

    /** The last failed attempt's words, and then the job's own. */
    private static String account(Job job) throws IOException, InterruptedException {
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

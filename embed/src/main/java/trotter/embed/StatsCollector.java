package trotter.embed;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.pig.impl.plan.OperatorPlan;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigProgressNotificationListener;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Progress;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.session.Driver;
import trotter.session.outcome.ForwardingObserver;
import trotter.session.outcome.JobReport;
import trotter.session.outcome.Observer;

/** Makes Apache Pig's statistics and notifications of what a session reports, and passes all of it on. */
public final class StatsCollector extends ForwardingObserver {
    private final @Nullable PigProgressNotificationListener listener;
    private final String scriptId = UUID.randomUUID().toString();
    private Observer next = new LogObserver();
    private @Nullable Driver driver;
    private RunStats recording = new RunStats(scriptId);
    private Map<String, Map<String, Long>> countersBefore = Map.of();
    private int jobs;
    private boolean holdsFailures;

    public StatsCollector(@Nullable PigProgressNotificationListener listener) {
        this.listener = listener;
    }

    /** This, as the observer in front of another. */
    public Observer before(Observer other) {
        next = other;
        return this;
    }

    /** Names the session, before it runs anything. */
    public void watch(Driver watched) {
        driver = watched;
    }

    /** Gives all that was heard since the last call. */
    public RunStats finish(int returnCode) {
        RunStats finished = recording;
        recording = new RunStats(scriptId);
        finished.finish(
                returnCode,
                driver == null ? Settings.DEFAULTS : driver.context().settings());
        return finished;
    }

    /** Forgets what was heard, and starts the clock again. */
    void start() {
        recording = new RunStats(scriptId);
    }

    /** Whether failures are only recorded, for a caller that shows those it chooses. */
    void holdFailures(boolean hold) {
        holdsFailures = hold;
    }

    void show(ScriptException failure) {
        next.failed(failure);
    }

    /** Makes what is being recorded the statistics of a control script. */
    void embed(Map<String, List<PigStats>> pipelines) {
        recording.embed(pipelines);
    }

    @Override
    protected Observer next() {
        return next;
    }

    @Override
    public void failed(ScriptException failure) {
        recording.add(failure);
        if (!holdsFailures) {
            show(failure);
        }
    }

    @Override
    public void jobStarted(Progress progress) {
        jobs++;
        countersBefore = counters();
        if (listener != null) {
            listener.initialPlanNotification(scriptId, new OperatorPlan<Object>() {});
            listener.launchStartedNotification(scriptId, 1);
            listener.jobsSubmittedNotification(scriptId, 1);
            listener.jobStartedNotification(scriptId, jobId());
            listener.progressUpdatedNotification(scriptId, 0);
        }
        next.jobStarted(progress);
    }

    @Override
    public void jobEnded(JobReport report) {
        next.jobEnded(report);
        JobRecord job =
                new JobRecord(jobId(), recording.getJobGraph(), report, Objects.requireNonNull(driver), countedSince());
        recording.getJobGraph().add(job);
        if (listener != null) {
            for (OutputStats output : job.getOutputs()) {
                if (output.isSuccessful()) {
                    listener.outputCompletedNotification(scriptId, output);
                }
            }
            if (job.isSuccessful()) {
                listener.jobFinishedNotification(scriptId, job);
            } else {
                listener.jobFailedNotification(scriptId, job);
            }
            listener.progressUpdatedNotification(scriptId, 100);
            listener.launchCompletedNotification(scriptId, job.isSuccessful() ? 1 : 0);
        }
    }

    private String jobId() {
        return "job_local_" + jobs;
    }

    private Map<String, Map<String, Long>> counters() {
        return Objects.requireNonNull(driver).registrations().code().counters();
    }

    /** The session's counters add up over its jobs. */
    private Map<String, Map<String, Long>> countedSince() {
        Map<String, Map<String, Long>> counters = counters();
        counters.forEach((group, values) -> values.replaceAll((name, value) ->
                value - countersBefore.getOrDefault(group, Map.of()).getOrDefault(name, 0L)));
        return counters;
    }
}

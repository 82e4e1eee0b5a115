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

/** Turns the events of a session into Apache Pig's statistics and notifications, and forwards them. */
public final class StatsCollector extends ForwardingObserver {
    private final @Nullable PigProgressNotificationListener listener;
    private final String scriptId = UUID.randomUUID().toString();

    private @Nullable Driver driver;
    private RunStats stats = new RunStats(scriptId);
    private Map<String, Map<String, Long>> countersBefore = Map.of();
    private int jobs;
    private boolean holdsFailures;

    public StatsCollector(@Nullable PigProgressNotificationListener listener) {
        super(new LogObserver());
        this.listener = listener;
    }

    /** Forwards events to another observer instead of the log, and returns this collector. */
    public Observer before(Observer other) {
        next = other;
        return this;
    }

    /** Sets the driver whose settings and counters are read. Call it before anything runs. */
    public void watch(Driver watched) {
        driver = watched;
    }

    /** Returns the statistics collected so far, and starts new ones. */
    public RunStats finish(int returnCode) {
        RunStats finished = stats;
        stats = new RunStats(scriptId);
        finished.finish(
                returnCode,
                driver == null ? Settings.DEFAULTS : driver.context().settings());
        return finished;
    }

    /** Discards the statistics collected so far, and restarts the clock. */
    void start() {
        stats = new RunStats(scriptId);
    }

    /** Sets whether errors are only recorded and not forwarded. The caller then passes some to {@link #show}. */
    void holdFailures(boolean hold) {
        holdsFailures = hold;
    }

    void show(ScriptException failure) {
        next.failed(failure);
    }

    /** Marks the current statistics as those of a control script that ran these pipelines. */
    void embed(Map<String, List<PigStats>> pipelines) {
        stats.embed(pipelines);
    }

    @Override
    public void failed(ScriptException failure) {
        stats.add(failure);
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
        CompletedJobStats job = new CompletedJobStats(
                jobId(), stats.getJobGraph(), report, Objects.requireNonNull(driver), countedSince());
        stats.getJobGraph().add(job);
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

    /** How much each counter has grown since the last job. The session's own counters are totals over all jobs. */
    private Map<String, Map<String, Long>> countedSince() {
        Map<String, Map<String, Long>> counters = counters();
        counters.forEach((group, values) -> values.replaceAll((name, value) ->
                value - countersBefore.getOrDefault(group, Map.of()).getOrDefault(name, 0L)));
        return counters;
    }
}

package trotter.embed;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.pig.impl.plan.OperatorPlan;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigProgressNotificationListener;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.ScriptState;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.ClusterJob;
import trotter.engine.job.Progress;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.session.Driver;
import trotter.session.outcome.ForwardingObserver;
import trotter.session.outcome.JobReport;
import trotter.session.outcome.Observer;
import trotter.session.state.ExecutionMode;

/** Turns the events of a session into Apache Pig's statistics and notifications, and forwards them. */
public final class StatsCollector extends ForwardingObserver {
    private final ScriptState script = ScriptState.start(new ScriptState());
    private final String scriptId = script.getId();
    private final List<ClusterJob> clusterJobs = new ArrayList<>();

    private @Nullable Driver driver;
    private RunStats stats = new RunStats(script);
    private Map<String, Map<String, Long>> countersBefore = Map.of();
    private int jobs;
    private boolean holdsFailures;
    private boolean scriptKnown;

    public StatsCollector(@Nullable PigProgressNotificationListener listener) {
        super(new LogObserver());
        if (listener != null) {
            script.registerListener(listener);
        }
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
        stats = new RunStats(script);
        finished.finish(
                returnCode,
                driver == null ? Settings.DEFAULTS : driver.context().settings());
        return finished;
    }

    /** Discards the statistics collected so far, and restarts the clock. */
    void start() {
        scriptKnown = false;
        stats = new RunStats(script);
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

    /** Keeps the script that a call was given: neither the start-up file before it, nor any that it runs in turn. */
    @Override
    public void scriptRead(Source source) {
        if (!scriptKnown
                && !Objects.requireNonNull(driver).scripts().bootScript().equals(Optional.of(source.name()))) {
            scriptKnown = true;
            script.setScript(source.text());
            script.setFileName(source.name());
        }
        next.scriptRead(source);
    }

    @Override
    public void jobStarted(Progress progress) {
        jobs++;
        countersBefore = counters();
        clusterJobs.clear();
        progress.listen(new ClusterJob.Listener() {
            @Override
            public void started(String id) {
                announce(id);
            }

            @Override
            public void ended(ClusterJob job) {
                clusterJobs.add(job);
            }
        });
        for (PigProgressNotificationListener listener : script.getAllListeners()) {
            listener.initialPlanNotification(scriptId, new OperatorPlan<Object>() {});
            listener.launchStartedNotification(scriptId, 1);
            listener.progressUpdatedNotification(scriptId, 0);
        }
        if (!isMapReduce()) {
            announce(localId());
        }
        next.jobStarted(progress);
    }

    private void announce(String id) {
        for (PigProgressNotificationListener listener : script.getAllListeners()) {
            listener.jobsSubmittedNotification(scriptId, 1);
            listener.jobStartedNotification(scriptId, id);
        }
    }

    @Override
    public void jobEnded(JobReport report) {
        next.jobEnded(report);
        if (clusterJobs.isEmpty()) {
            if (isMapReduce()) {
                announce(localId());
            }
            clusterJobs.add(JobShares.asOneMap(localId(), report, countedSince()));
        }
        List<JobStats> ended = new ArrayList<>();
        for (JobShares.Share share : JobShares.divide(report, clusterJobs)) {
            ended.add(new CompletedJobStats(share, stats.getJobGraph(), report, Objects.requireNonNull(driver)));
        }
        ended.forEach(stats.getJobGraph()::add);
        script.getAllListeners().forEach(listener -> notify(listener, ended));
    }

    private void notify(PigProgressNotificationListener listener, List<JobStats> ended) {
        for (JobStats job : ended) {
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
        }
        listener.progressUpdatedNotification(scriptId, 100);
        listener.launchCompletedNotification(
                scriptId, (int) ended.stream().filter(JobStats::isSuccessful).count());
    }

    private boolean isMapReduce() {
        return Objects.requireNonNull(driver).context().mode() == ExecutionMode.MAPREDUCE;
    }

    /** The id of a job that Hadoop does not run. */
    private String localId() {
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

package org.apache.pig.tools.pigstats;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.pig.ExecType;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;

/** What a script or a batch did. */
@SuppressWarnings("AmbiguousMethodReference") // The API's own names.
public abstract class PigStats {
    private static final ThreadLocal<PigStats> LATEST = new ThreadLocal<>();

    protected ScriptState scriptState = ScriptState.get();
    protected long startTime = -1;
    protected long endTime = -1;
    protected JobGraph jobPlan = new JobGraph();
    protected PigContext pigContext = new PigContext(ExecType.LOCAL, new Properties());
    protected int errorCode = -1;
    protected @Nullable String errorMessage;
    protected @Nullable Throwable errorThrowable;
    protected int returnCode = -1;

    /** The statistics of this thread's latest call that ran a STORE, if there was one. */
    public static @Nullable PigStats get() {
        return LATEST.get();
    }

    public static PigStats start(PigStats statistics) {
        LATEST.set(statistics);
        return statistics;
    }

    /** Whether these are of a control script, whose pipelines are in {@link #getAllStats}. */
    public abstract boolean isEmbedded();

    /** A control script's runs, by the name given to {@code Pig.compile}. */
    public abstract Map<String, List<PigStats>> getAllStats();

    public abstract List<String> getAllErrorMessages();

    public abstract String getDisplayString();

    public int getNumberJobs() {
        return jobPlan.size();
    }

    /** One of {@code PigRunner.ReturnCode}. */
    public int getReturnCode() {
        return returnCode;
    }

    public void setReturnCode(int code) {
        returnCode = code;
    }

    public boolean isSuccessful() {
        return returnCode == 0;
    }

    public @Nullable String getErrorMessage() {
        return errorMessage;
    }

    public void setErrorMessage(String message) {
        errorMessage = message;
    }

    public int getErrorCode() {
        return errorCode;
    }

    public void setErrorCode(int code) {
        errorCode = code;
    }

    public @Nullable Throwable getErrorThrowable() {
        return errorThrowable;
    }

    public void setErrorThrowable(Throwable failure) {
        errorThrowable = failure;
    }

    public PigContext getPigContext() {
        return pigContext;
    }

    public Properties getPigProperties() {
        return pigContext.getProperties();
    }

    public String getPigVersion() {
        return scriptState.getPigVersion();
    }

    public String getHadoopVersion() {
        return scriptState.getHadoopVersion();
    }

    public String getScriptId() {
        return scriptState.getId();
    }

    public String getScript() {
        return scriptState.getScript();
    }

    public @Nullable String getFileName() {
        return scriptState.getFileName();
    }

    /** The kinds of operator that ran, separated by commas. */
    public String getFeatures() {
        return "";
    }

    public long getSMMSpillCount() {
        return jobPlan.jobs.stream().mapToLong(JobStats::getSMMSpillCount).sum();
    }

    public long getProactiveSpillCountObjects() {
        return jobPlan.jobs.stream()
                .mapToLong(JobStats::getProactiveSpillCountObjects)
                .sum();
    }

    public long getProactiveSpillCountRecords() {
        return jobPlan.jobs.stream()
                .mapToLong(JobStats::getProactiveSpillCountRecs)
                .sum();
    }

    public void start() {
        startTime = System.currentTimeMillis();
    }

    public void stop() {
        endTime = System.currentTimeMillis();
    }

    /** In milliseconds. */
    public long getDuration() {
        return endTime < 0 ? -1 : endTime - startTime;
    }

    public JobGraph getJobGraph() {
        return jobPlan;
    }

    public int getNumberSuccessfulJobs() {
        return jobPlan.getSuccessfulJobs().size();
    }

    public int getNumberFailedJobs() {
        return jobPlan.getFailedJobs().size();
    }

    public List<InputStats> getInputStats() {
        return jobPlan.jobs.stream().flatMap(job -> job.getInputs().stream()).toList();
    }

    public List<OutputStats> getOutputStats() {
        return jobPlan.jobs.stream().flatMap(job -> job.getOutputs().stream()).toList();
    }

    public List<String> getOutputLocations() {
        return getOutputStats().stream().map(OutputStats::getLocation).toList();
    }

    public List<String> getOutputNames() {
        return getOutputStats().stream().map(OutputStats::getName).toList();
    }

    /** The last STORE of an alias, or null if it was not stored. */
    public @Nullable OutputStats result(String alias) {
        return getOutputStats().stream()
                .filter(output -> alias.equals(output.getAlias()))
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    /** Minus one if nothing was stored there. */
    public long getNumberBytes(String location) {
        return output(location).map(OutputStats::getBytes).orElse(-1L);
    }

    /** Minus one if nothing was stored there. */
    public long getNumberRecords(String location) {
        return output(location).map(OutputStats::getNumberRecords).orElse(-1L);
    }

    public @Nullable String getOutputAlias(String location) {
        return output(location).map(OutputStats::getAlias).orElse(null);
    }

    public long getBytesWritten() {
        return jobPlan.jobs.stream().mapToLong(JobStats::getBytesWritten).sum();
    }

    public long getRecordWritten() {
        return jobPlan.jobs.stream().mapToLong(JobStats::getRecordWrittern).sum();
    }

    /** Finds an output by any suffix of its location, from its last name to the whole URI. */
    private Optional<OutputStats> output(String location) {
        String end = "/" + location.replaceFirst("^(file:)?(\\./|/)*", "").replaceFirst("/+$", "");
        return getOutputStats().stream()
                .filter(output -> ("/" + output.getLocation()).endsWith(end))
                .findFirst();
    }

    /** The jobs, in the order in which they ran. */
    public static class JobGraph implements Iterable<JobStats> {
        private final List<JobStats> jobs = new ArrayList<>();

        public void add(JobStats job) {
            jobs.add(job);
        }

        public int size() {
            return jobs.size();
        }

        public List<JobStats> getJobList() {
            return List.copyOf(jobs);
        }

        /** Jobs run one after another, so only the first waits for none. */
        public List<JobStats> getSources() {
            return jobs.stream().limit(1).toList();
        }

        /** The last job, for which none waits. */
        public List<JobStats> getSinks() {
            return jobs.stream().skip(Math.max(0, jobs.size() - 1)).toList();
        }

        public List<JobStats> getSuccessfulJobs() {
            return jobs.stream().filter(JobStats::isSuccessful).toList();
        }

        public List<JobStats> getFailedJobs() {
            return jobs.stream().filter(job -> !job.isSuccessful()).toList();
        }

        @Override
        public Iterator<JobStats> iterator() {
            return getJobList().iterator();
        }

        @Override
        public String toString() {
            return jobs.stream().map(JobStats::getJobId).collect(Collectors.joining(" -> "));
        }
    }
}

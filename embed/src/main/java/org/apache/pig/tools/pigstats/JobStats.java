package org.apache.pig.tools.pigstats;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapred.Counters;
import org.jspecify.annotations.Nullable;

/**
 * What one job did. In MapReduce mode that is one of Hadoop's jobs. In the other modes a job runs all the STOREs of a
 * batch that do not wait for each other, and counts as a single map task.
 */
public abstract class JobStats {
    /** How it ended. */
    public enum JobState {
        UNKNOWN,
        SUCCESS,
        FAILED
    }

    protected JobState state = JobState.UNKNOWN;
    protected ArrayList<OutputStats> outputs = new ArrayList<>();
    protected ArrayList<InputStats> inputs = new ArrayList<>();
    protected long hdfsBytesRead;
    protected long hdfsBytesWritten;
    private final String name;
    private @Nullable String errorMessage;
    private @Nullable Exception exception;

    protected JobStats(String name, PigStats.JobGraph graph) {
        this.name = name;
    }

    public abstract String getJobId();

    public abstract String getDisplayString();

    /** The counters of users' functions, and in MapReduce mode Hadoop's own. */
    public abstract Counters getHadoopCounters();

    public abstract int getNumberMaps();

    public abstract int getNumberReduces();

    /** Times are in milliseconds, and are -1 where they are not known. */
    public abstract long getMaxMapTime();

    public abstract long getMinMapTime();

    public abstract long getAvgMapTime();

    public abstract long getMaxReduceTime();

    public abstract long getMinReduceTime();

    /** The spelling is Apache Pig's. */
    public abstract long getAvgREduceTime();

    public abstract long getMapInputRecords();

    public abstract long getMapOutputRecords();

    public abstract long getReduceInputRecords();

    public abstract long getReduceOutputRecords();

    /** The rows of each output. */
    public abstract Map<String, Long> getMultiStoreCounters();

    /** The rows of each input. */
    public abstract Map<String, Long> getMultiInputCounters();

    /** The kinds of operator that it runs, separated by commas. */
    public String getFeature() {
        return "";
    }

    public long getHdfsBytesRead() {
        return hdfsBytesRead;
    }

    public long getHdfsBytesWritten() {
        return hdfsBytesWritten;
    }

    /** This and the next two count the work of Apache Pig's own memory manager, and so are zero. */
    public long getSMMSpillCount() {
        return 0;
    }

    public long getProactiveSpillCountObjects() {
        return 0;
    }

    public long getProactiveSpillCountRecs() {
        return 0;
    }

    public String getName() {
        return name;
    }

    /** The aliases that it computes, separated by commas. */
    public String getAlias() {
        return "";
    }

    public JobState getState() {
        return state;
    }

    public boolean isSuccessful() {
        return state == JobState.SUCCESS;
    }

    public void setSuccessful(boolean successful) {
        state = successful ? JobState.SUCCESS : JobState.FAILED;
    }

    public @Nullable String getErrorMessage() {
        return errorMessage;
    }

    public void setErrorMsg(@Nullable String message) {
        errorMessage = message;
    }

    public @Nullable Exception getException() {
        return exception;
    }

    public void setBackendException(Exception failure) {
        exception = failure;
    }

    public List<OutputStats> getOutputs() {
        return Collections.unmodifiableList(outputs);
    }

    public List<InputStats> getInputs() {
        return Collections.unmodifiableList(inputs);
    }

    public long getBytesWritten() {
        return outputs.stream().mapToLong(OutputStats::getBytes).sum();
    }

    /** The spelling is Apache Pig's. */
    public long getRecordWrittern() {
        return outputs.stream().mapToLong(OutputStats::getNumberRecords).sum();
    }
}

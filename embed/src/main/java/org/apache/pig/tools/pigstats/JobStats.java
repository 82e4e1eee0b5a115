package org.apache.pig.tools.pigstats;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.mapred.Counters;
import org.jspecify.annotations.Nullable;

/** What one job did. A job runs all the STOREs of a batch that do not wait for each other. */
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
    private final String name;
    private @Nullable String errorMessage;
    private @Nullable Exception exception;

    protected JobStats(String name, PigStats.JobGraph graph) {
        this.name = name;
    }

    public abstract String getJobId();

    public abstract String getDisplayString();

    /** The counters of users' functions. */
    public abstract Counters getHadoopCounters();

    public String getName() {
        return name;
    }

    /** The aliases that it loads and stores, separated by commas. */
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

    public long getMapInputRecords() {
        return inputs.stream().mapToLong(InputStats::getNumberRecords).sum();
    }
}

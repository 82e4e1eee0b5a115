package org.apache.pig.backend.executionengine;

import java.util.Iterator;
import java.util.Properties;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.data.Tuple;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;

/** A STORE that has run. */
public interface ExecJob {
    String PROGRESS_KEY = "job.progress";

    /** How it ended. */
    enum JOB_STATUS {
        FAILED,
        COMPLETED
    }

    JOB_STATUS getStatus();

    boolean hasCompleted() throws ExecException;

    /** The stored rows, as the storer reads them back. */
    Iterator<Tuple> getResults() throws ExecException;

    @Nullable
    String getAlias() throws ExecException;

    Properties getConfiguration();

    PigStats getStatistics();

    @Nullable
    POStore getPOStore();

    void kill() throws ExecException;

    /** Why it failed, if it did. */
    @Nullable
    Exception getException();
}

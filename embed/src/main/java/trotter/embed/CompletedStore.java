package trotter.embed;

import java.io.IOException;
import java.util.Iterator;
import java.util.Properties;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.executionengine.ExecJob;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.data.Tuple;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;

/** A STORE that has ended. */
record CompletedStore(OutputStats output, @Nullable Exception failure, PigStats statistics) implements ExecJob {
    @Override
    public JOB_STATUS getStatus() {
        return output.isSuccessful() ? JOB_STATUS.COMPLETED : JOB_STATUS.FAILED;
    }

    @Override
    public boolean hasCompleted() {
        return true;
    }

    @Override
    public Iterator<Tuple> getResults() throws ExecException {
        try {
            return output.iterator();
        } catch (IOException unreadable) {
            throw new ExecException(unreadable.getMessage(), unreadable);
        }
    }

    @Override
    public @Nullable String getAlias() {
        return output.getAlias();
    }

    @Override
    public Properties getConfiguration() {
        return statistics.getPigProperties();
    }

    @Override
    public PigStats getStatistics() {
        return statistics;
    }

    @Override
    public @Nullable POStore getPOStore() {
        return output.getPOStore();
    }

    @Override
    public @Nullable Exception getException() {
        return failure;
    }

    /** Does nothing, since the STORE has ended. */
    @Override
    public void kill() {}
}

package trotter.engine.stage;

import java.io.Serializable;

/**
 * What a step, or the source of a stage, did in one task or in several.
 *
 * @param nanos its own time, without that of the steps to which it handed rows
 * @param stopped whether it was told that no more rows were wanted, so that it may have had more to give
 * @param failed whether a failure began here
 */
public record StepCounts(long rowsIn, long rowsOut, long nanos, long spilledBytes, boolean stopped, boolean failed)
        implements Serializable {
    public StepCounts plus(StepCounts other) {
        return new StepCounts(
                rowsIn + other.rowsIn,
                rowsOut + other.rowsOut,
                nanos + other.nanos,
                spilledBytes + other.spilledBytes,
                stopped || other.stopped,
                failed || other.failed);
    }
}

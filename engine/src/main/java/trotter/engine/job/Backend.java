package trotter.engine.job;

import trotter.language.explain.ExecutionEstimate;

/** Somewhere to run jobs. */
public interface Backend extends AutoCloseable {
    /** Runs a job to its end. The caller then commits the outputs that succeeded and discards the others. */
    JobResult run(Job job);

    /** How a job would run. Nothing is read or written, so it needs no storers. */
    ExecutionEstimate forecast(Job job);

    /** Lets go of what it keeps between jobs. */
    @Override
    default void close() {}
}

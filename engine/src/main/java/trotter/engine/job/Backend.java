package trotter.engine.job;

import trotter.language.explain.ExecutionEstimate;

/** Runs jobs: on local threads, on MapReduce or on Spark. */
public interface Backend extends AutoCloseable {
    /** Runs a job to its end. The caller then commits the outputs that succeeded and discards the others. */
    JobResult run(Job job);

    /** Estimates how a job would run, for EXPLAIN. Nothing is read or written, so the job needs no storers. */
    ExecutionEstimate estimate(Job job);

    /** Releases what the back end keeps between jobs, such as a Spark application. */
    @Override
    default void close() {}
}

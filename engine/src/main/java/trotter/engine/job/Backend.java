package trotter.engine.job;

/** Somewhere to run jobs. */
public interface Backend {
    /** Runs a job to its end. The caller then commits the outputs that succeeded and discards the others. */
    Outcome run(Job job);
}

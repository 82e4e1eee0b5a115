package trotter.engine.job;

import trotter.language.explain.Forecast;

/** Somewhere to run jobs. */
public interface Backend {
    /** Runs a job to its end. The caller then commits the outputs that succeeded and discards the others. */
    Outcome run(Job job);

    /** How a job would run. Nothing is read or written, so it needs no storers. */
    Forecast forecast(Job job);
}

package trotter.engine.local;

import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.Outcome;
import trotter.engine.planner.Capacity;
import trotter.engine.planner.StagePlanner;
import trotter.engine.spill.BlockStore;
import trotter.engine.spill.Spiller;
import trotter.language.explain.Forecast;

/** Runs jobs on the threads of this JVM. */
public final class LocalBackend implements Backend {

    @Override
    public Outcome run(Job job) {
        Capacity capacity = Capacity.here(Capacity.Tasks.THREADS, job.settings());
        try (Spiller spiller = new Spiller(job.settings(), capacity.slots());
                BlockStore transport = new BlockStore(spiller)) {
            StagePlanner planner = new StagePlanner(job, capacity);
            return new LocalRun(job, planner.plan(), planner.sizing(), spiller, transport).run();
        }
    }

    @Override
    public Forecast forecast(Job job) {
        return new StagePlanner(job, Capacity.here(Capacity.Tasks.THREADS, job.settings())).forecast();
    }
}

package trotter.engine.local;

import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.planner.BackendCapacity;
import trotter.engine.planner.StagePlanner;
import trotter.engine.spill.BlockStore;
import trotter.engine.spill.Spiller;
import trotter.language.explain.ExecutionEstimate;

/** Runs jobs on the threads of this JVM. */
public final class LocalBackend implements Backend {

    @Override
    public JobResult run(Job job) {
        BackendCapacity capacity = BackendCapacity.here(BackendCapacity.Tasks.THREADS, job.settings());
        try (Spiller spiller = new Spiller(job.settings(), capacity.slots());
                BlockStore transport = new BlockStore(spiller)) {
            StagePlanner planner = new StagePlanner(job, capacity);
            return new LocalRun(job, planner.plan(), planner.sizing(), spiller, transport).run();
        }
    }

    @Override
    public ExecutionEstimate estimate(Job job) {
        return new StagePlanner(job, BackendCapacity.here(BackendCapacity.Tasks.THREADS, job.settings())).estimate();
    }
}

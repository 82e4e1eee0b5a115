package trotter.engine.local;

import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.Outcome;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.planner.StagePlanner;
import trotter.language.setting.Setting;

/** Runs jobs on the threads of this JVM. */
public final class LocalBackend implements Backend {
    @Override
    public Outcome run(Job job) {
        long set = job.settings().number(Setting.THREADS);
        int threads = set > 0 ? (int) Math.min(set, 1024) : Runtime.getRuntime().availableProcessors();
        MemoryBudget memory = new MemoryBudget(MemoryBudget.limit(job.settings()));
        StagePlanner planner = new StagePlanner(job, threads, memory.limit() / threads);
        try (LocalTransport transport = new LocalTransport(memory, job.settings())) {
            return new LocalRun(job, planner.plan(), planner.sizing(), memory, transport).run();
        }
    }
}

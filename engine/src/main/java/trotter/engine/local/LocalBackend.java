package trotter.engine.local;

import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.Outcome;
import trotter.engine.planner.StagePlanner;
import trotter.engine.spill.Spiller;
import trotter.language.explain.Forecast;
import trotter.language.setting.Setting;

/** Runs jobs on the threads of this JVM. */
public final class LocalBackend implements Backend {
    /** Each thread has batches and buffers in flight that the budget does not count. */
    private static final long HEAP_PER_THREAD = 24 << 20;

    @Override
    public Outcome run(Job job) {
        int threads = threads(job);
        try (Spiller spiller = new Spiller(job.settings(), threads);
                LocalTransport transport = new LocalTransport(spiller)) {
            StagePlanner planner =
                    new StagePlanner(job, threads, spiller.memory().limit() / threads);
            return new LocalRun(job, planner.plan(), planner.sizing(), spiller, transport).run();
        }
    }

    @Override
    public Forecast forecast(Job job) {
        int threads = threads(job);
        try (Spiller spiller = new Spiller(job.settings(), threads)) {
            return new StagePlanner(job, threads, spiller.memory().limit() / threads).forecast();
        }
    }

    private static int threads(Job job) {
        long set = job.settings().number(Setting.THREADS);
        Runtime runtime = Runtime.getRuntime();
        return (int)
                (set > 0
                        ? Math.min(set, 1024)
                        : Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_THREAD)));
    }
}

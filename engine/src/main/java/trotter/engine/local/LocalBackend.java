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
        return set > 0 ? (int) Math.min(set, 1024) : Runtime.getRuntime().availableProcessors();
    }
}

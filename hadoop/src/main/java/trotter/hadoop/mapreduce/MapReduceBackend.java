package trotter.hadoop.mapreduce;

import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.Outcome;
import trotter.engine.planner.StagePlanner;
import trotter.engine.remote.RemoteJob;
import trotter.hadoop.site.Client;
import trotter.language.explain.Forecast;

/** Runs jobs as MapReduce jobs: on YARN, or on Hadoop's local runner where no cluster is configured. */
public record MapReduceBackend(Client client) implements Backend {
    @Override
    public Outcome run(Job job) {
        Framework framework = new Framework(client.site(), job.settings());
        RemoteJob remote =
                new RemoteJob(job, framework.capacity(), client.site().under(job.settings()), client.equipment());
        try (Scratch scratch = new Scratch(framework.temporaryFolder(client.fileSystems()))) {
            return new MapReduceRun(remote, new Submitter(framework, remote, scratch), scratch, client.notes()).run();
        }
    }

    @Override
    public Forecast forecast(Job job) {
        return new StagePlanner(job, new Framework(client.site(), job.settings()).capacity()).forecast();
    }
}

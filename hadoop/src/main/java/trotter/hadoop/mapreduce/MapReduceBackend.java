package trotter.hadoop.mapreduce;

import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.planner.StagePlanner;
import trotter.engine.remote.RemoteJob;
import trotter.hadoop.site.BackendContext;
import trotter.language.explain.ExecutionEstimate;

/** Runs jobs as MapReduce jobs: on YARN, or on Hadoop's local runner where no cluster is configured. */
public record MapReduceBackend(BackendContext client) implements Backend {
    @Override
    public JobResult run(Job job) {
        MapReduceSetup framework = new MapReduceSetup(client.site(), job.settings());
        RemoteJob remote =
                new RemoteJob(job, framework.capacity(), client.site().under(job.settings()), client.equipment());
        try (JobFolder scratch = new JobFolder(framework.temporaryFolder(client.fileSystems()))) {
            return new MapReduceRun(remote, new Submitter(framework, remote, scratch), scratch, client.notes()).run();
        }
    }

    @Override
    public ExecutionEstimate forecast(Job job) {
        return new StagePlanner(job, new MapReduceSetup(client.site(), job.settings()).capacity()).forecast();
    }
}

package trotter.hadoop.mapreduce;

import org.apache.hadoop.security.UserGroupInformation;
import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.local.LocalBackend;
import trotter.engine.planner.StagePlanner;
import trotter.engine.remote.RemoteJob;
import trotter.hadoop.site.BackendContext;
import trotter.hadoop.site.JavaRuntime;
import trotter.hadoop.site.SiteConfiguration;
import trotter.language.explain.ExecutionEstimate;

/** Runs jobs as MapReduce jobs: on YARN, or on Hadoop's local runner where no cluster is configured. */
public record MapReduceBackend(BackendContext client) implements Backend {
    @Override
    public JobResult run(Job job) {
        SiteConfiguration site = client.site().read();
        MapReduceSetup setup = new MapReduceSetup(site, job.settings());
        if (setup.isLocal() && UserGroupInformation.isSecurityEnabled()) {
            // With security on, the local runner's shuffle needs a native library of Hadoop's.
            return new LocalBackend().run(job);
        }
        if (!setup.isLocal()) {
            JavaRuntime.of(job.settings(), client.fileSystems()).ifPresent(setup::ship);
        }
        RemoteJob remote = new RemoteJob(job, setup.capacity(), site.under(job.settings()), client.clientEnvironment());
        try (JobFolder jobFolder = new JobFolder(setup.temporaryFolder(client.fileSystems()))) {
            return new MapReduceRun(
                            remote,
                            new JobSubmitter(setup, remote, jobFolder, client.tokenSources(remote)),
                            jobFolder,
                            client.notes())
                    .run();
        }
    }

    @Override
    public ExecutionEstimate estimate(Job job) {
        return new StagePlanner(job, new MapReduceSetup(client.site().read(), job.settings()).capacity()).estimate();
    }
}

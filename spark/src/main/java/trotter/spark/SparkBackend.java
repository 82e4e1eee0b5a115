package trotter.spark;

import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.planner.StagePlanner;
import trotter.engine.remote.RemoteJob;
import trotter.hadoop.site.BackendContext;
import trotter.hadoop.site.JavaRuntime;
import trotter.hadoop.site.SiteConfiguration;
import trotter.language.explain.ExecutionEstimate;

/** Runs each stage as a Spark stage. A session's jobs share one application, until a Spark setting changes. */
final class SparkBackend implements Backend {
    private final BackendContext client;
    private final boolean local;
    private @Nullable Application application;

    SparkBackend(BackendContext client, boolean local) {
        this.client = client;
        this.local = local;
    }

    @Override
    public JobResult run(Job job) {
        SiteConfiguration site = client.site().read();
        Deployment deployment = Deployment.of(site, job.settings(), local);
        RemoteJob remote =
                new RemoteJob(job, deployment.capacity(), site.under(job.settings()), client.clientEnvironment());
        if (!remote.allowsSpeculation()
                && Boolean.parseBoolean(deployment.properties().get("spark.speculation"))) {
            deployment = Deployment.of(site, job.settings().with("spark.speculation", "false"), local);
        }
        if (deployment.isOnYarn()) {
            deployment = JavaRuntime.of(job.settings(), client.fileSystems())
                    .map(deployment::with)
                    .orElse(deployment);
        }
        Configuration hadoop = site.configuration(job.settings());
        if (application == null || !application.isRunningWith(deployment)) {
            close();
            application =
                    new Application(deployment, site.spark().extraClassPath(job.settings()), hadoop, client.notes());
        }
        application.checkUser();
        ExecutorTokens tokens = deployment.isLocal()
                ? null
                : new ExecutorTokens(client.tokenSources(remote), application.tokens(), hadoop);
        try (SparkRun run = new SparkRun(remote, application, tokens, job.settings(), client.notes())) {
            return run.run();
        }
    }

    @Override
    public ExecutionEstimate estimate(Job job) {
        return new StagePlanner(
                        job,
                        Deployment.of(client.site().read(), job.settings(), local)
                                .capacity())
                .estimate();
    }

    @Override
    public void close() {
        if (application != null) {
            application.close();
            application = null;
        }
    }
}

package trotter.spark;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;
import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.planner.StagePlanner;
import trotter.engine.remote.RemoteJob;
import trotter.hadoop.site.BackendContext;
import trotter.hadoop.site.ClusterErrors;
import trotter.hadoop.site.JavaRuntime;
import trotter.hadoop.site.JobTokens;
import trotter.hadoop.site.SiteConfiguration;
import trotter.language.explain.ExecutionEstimate;
import trotter.language.source.Diagnostic;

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
        Credentials tokens = deployment.isLocal() ? new Credentials() : fetchTokens(remote, application, hadoop);
        try (TokenRenewer renewer = new TokenRenewer(tokens.getAllTokens(), hadoop);
                SparkRun run =
                        new SparkRun(remote, application, new ExecutorTokens(tokens), job.settings(), client.notes())) {
            return run.run();
        } catch (IllegalStateException failure) {
            if (!application.context().sc().isStopped()) {
                throw failure;
            }
            throw Diagnostic.error(
                            "Spark stopped, on " + deployment.properties().get("spark.master"), null)
                    .withLabel("check that the cluster is up, or run on this machine with -x local")
                    .exception(failure);
        }
    }

    private Credentials fetchTokens(RemoteJob remote, Application running, Configuration hadoop) {
        try {
            return new JobTokens(client.tokenSources(remote), running.tokens(), JobTokens.RenewedBy.CLIENT, hadoop)
                    .credentials();
        } catch (IOException failure) {
            throw ClusterErrors.describe(
                    "cannot get the job's delegation tokens",
                    ClusterErrors.diagnostics(failure),
                    Application.MORE_MEMORY);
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

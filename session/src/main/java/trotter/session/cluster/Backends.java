package trotter.session.cluster;

import java.util.ServiceLoader;
import trotter.engine.job.Backend;
import trotter.engine.local.LocalBackend;
import trotter.hadoop.mapreduce.MapReduceBackend;
import trotter.hadoop.site.BackendContext;
import trotter.hadoop.site.HadoopSite;
import trotter.language.source.Diagnostic;
import trotter.session.register.Registrations;
import trotter.session.state.ExecutionMode;
import trotter.session.state.SessionContext;

/** Opens the back end of a session's mode. */
public final class Backends {
    private Backends() {}

    public static Backend open(SessionContext context, Registrations registrations) {
        return context.mode() == ExecutionMode.LOCAL ? new LocalBackend() : openCluster(context, registrations);
    }

    private static Backend openCluster(SessionContext context, Registrations registrations) {
        BackendContext client = new BackendContext(
                HadoopSite.of(context.host().environment()),
                context.fileSystems(),
                new SessionClientEnvironment(context, registrations),
                context.observer()::noted,
                () -> registrations.code().tokenSources().values());
        if (context.mode() == ExecutionMode.MAPREDUCE) {
            return new MapReduceBackend(client);
        }
        return ServiceLoader.load(BackendContext.SparkProvider.class)
                .findFirst()
                .orElseThrow(() -> Diagnostic.error("Spark is not on the class path", null)
                        .withNote(
                                "start pig with -x spark or -x spark_local; in your own program, add trotter-spark.jar and Spark's jars")
                        .exception())
                .open(client, context.mode() == ExecutionMode.SPARK_LOCAL);
    }
}

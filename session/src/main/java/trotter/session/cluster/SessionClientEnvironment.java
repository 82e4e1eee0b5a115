package trotter.session.cluster;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import trotter.compat.code.UserCode;
import trotter.engine.remote.ClientEnvironment;
import trotter.engine.remote.TaskEnvironment;
import trotter.session.register.Registrations;
import trotter.session.state.SessionContext;

/** Describes a session's registered code for a cluster's tasks, and receives their counters and printed text. */
final class SessionClientEnvironment implements ClientEnvironment {
    /** Limits what the client shows for one job, since thousands of tasks may each print something. */
    private static final int MOST_PRINTED_BYTES = 64 << 10;

    private final SessionContext context;
    private final Registrations registrations;
    private long printableBytes;

    SessionClientEnvironment(SessionContext context, Registrations registrations) {
        this.context = context;
        this.registrations = registrations;
    }

    @Override
    public TaskEnvironment.Spec describe(boolean sameMachine) {
        UserCode code = registrations.code();
        printableBytes = sameMachine ? Long.MAX_VALUE : MOST_PRINTED_BYTES;
        if (sameMachine) {
            code.links().addNoted();
        }
        return new SessionTaskEnvironment.Spec(
                code.jars().stream().map(jar -> jar.toAbsolutePath().toString()).toList(),
                code.hbase().installedJars().stream().map(Path::toString).toList(),
                registrations.scripts(),
                code.links().noted().stream().map(Path::toString).toList(),
                code.packProperties(),
                context.host().folder().toString(),
                sameMachine ? Map.copyOf(context.host().environment()) : null,
                context.mode());
    }

    @Override
    public void receive(TaskEnvironment.TaskOutput output) {
        output.counters()
                .forEach((group, values) -> values.forEach((name, value) ->
                        registrations.code().counter(group, name).increment(value)));
        if (printableBytes > 0) {
            new PrintStream(context.host().err(), true, StandardCharsets.UTF_8).writeBytes(output.printed());
            printableBytes -= output.printed().length;
            if (printableBytes <= 0) {
                context.observer().noted("the rest of what the tasks printed is in their logs");
            }
        }
    }
}

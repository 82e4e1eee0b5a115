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

/** Packs what a session has registered for a cluster's tasks, and takes in what they counted and printed. */
final class SessionClientEnvironment implements ClientEnvironment {
    /** Thousands of tasks may each have something to say. */
    private static final int MOST_PRINTED_BYTES = 64 << 10;

    private final SessionContext context;
    private final Registrations registrations;
    private long room;

    SessionClientEnvironment(SessionContext context, Registrations registrations) {
        this.context = context;
        this.registrations = registrations;
    }

    @Override
    public EnvironmentSpec pack(boolean sameMachine) {
        UserCode code = registrations.code();
        room = sameMachine ? Long.MAX_VALUE : MOST_PRINTED_BYTES;
        if (sameMachine) {
            code.links().addNoted();
        }
        return new SessionEnvironmentSpec(
                code.jars().stream().map(jar -> jar.toAbsolutePath().toString()).toList(),
                registrations.scripts(),
                code.links().noted().stream().map(Path::toString).toList(),
                code.packProperties(),
                context.host().folder().toString(),
                sameMachine ? Map.copyOf(context.host().environment()) : null,
                context.mode());
    }

    @Override
    public void receive(TaskEnvironment.Traces traces) {
        traces.counters()
                .forEach((group, values) -> values.forEach((name, value) ->
                        registrations.code().counter(group, name).increment(value)));
        if (room > 0) {
            new PrintStream(context.host().err(), true, StandardCharsets.UTF_8).writeBytes(traces.printed());
            room -= traces.printed().length;
            if (room <= 0) {
                context.observer().noted("the rest of what the tasks printed is in their logs");
            }
        }
    }
}

package trotter.formats.process;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A child process with all that it starts, none of which outlives this JVM.
 *
 * <p>The child leads a process group of its own. A guard, outside both that group and ours, holds a pipe from us, and
 * kills the group when the pipe closes. The system closes it however the JVM ends, even after {@code kill -9}.
 */
public final class ProcessGroup implements AutoCloseable {
    private static final String ANNOUNCEMENT = "process group ";

    /** Reads the group's number, and waits. Its argument is a folder to remove. */
    private static final String GUARD = """
        trap '' INT TERM HUP QUIT
        set -m
        {
          read -r group && read -r _
          if [ -n "$group" ] && kill -TERM -- "-$group"; then sleep 0.1; kill -KILL -- "-$group"; fi
          if [ -n "$1" ]; then rm -rf -- "$1"; fi
        } &
        wait
        """;

    /** Runs its arguments. What they leave in the background has two seconds to finish, as it may hold their output open. */
    private static final String LEADER = """
        exec 3>&2 2>/dev/null # Bash would report a child that ends before set +m.
        set -m
        sh -c 'echo "process group $$" >&2; exec "$@"' sh "$@" 2>&3 3>&- &
        set +m
        trap '' INT TERM HUP QUIT
        exec </dev/null >/dev/null 3>&-
        wait $!
        status=$?
        for _ in {1..40}; do kill -0 -- -$! || exit $status; sleep 0.05; done
        kill -KILL -- -$!
        exit $status
        """;

    private static final long TIMEOUT_MILLISECONDS = 1000;

    private final Process guard;
    private @Nullable Process leader;
    private boolean closed;

    /** @param scratch a folder that is removed when the group ends */
    public ProcessGroup(@Nullable Path scratch) throws IOException {
        guard = new ProcessBuilder("bash", "-c", GUARD, "pig-guard", scratch == null ? "" : scratch.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** Starts the child, once. The result has its streams and its exit code. */
    public synchronized Process start(List<String> command, Path folder, Map<String, String> environment)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", LEADER, "pig-child").directory(folder.toFile());
        builder.command().addAll(command);
        builder.environment().keySet().retainAll(environment.keySet());
        // An inherited value keeps its bytes, which its String may have lost.
        environment.forEach((name, value) -> {
            if (!value.equals(builder.environment().get(name))) {
                builder.environment().put(name, value);
            }
        });
        Process started = builder.start();
        leader = started;
        guard.getOutputStream()
                .write((announcedGroup(started.getErrorStream()) + "\n").getBytes(StandardCharsets.US_ASCII));
        guard.getOutputStream().flush();
        return started;
    }

    /** Reads the process group's id, skipping any warnings that the shell prints first, such as for a missing locale. */
    private static long announcedGroup(InputStream errors) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int next = errors.read(); next >= 0; next = errors.read()) {
            int at = next == '\n' ? text.indexOf(ANNOUNCEMENT) : -1;
            if (at >= 0) {
                return Long.parseLong(text.substring(at + ANNOUNCEMENT.length()));
            }
            text.append((char) next);
        }
        throw new IOException(text.toString().strip());
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        // Some may have left the group, as `timeout` and `setsid` do.
        List<ProcessHandle> descendants =
                leader != null && leader.isAlive() ? leader.descendants().toList() : List.of();
        descendants.forEach(ProcessHandle::destroy);
        boolean interrupted = Thread.interrupted();
        try {
            guard.getOutputStream().close();
            guard.waitFor(TIMEOUT_MILLISECONDS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException stopped) {
            interrupted = true;
        } catch (IOException guardIsGone) {
            // The descendants are still killed below.
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

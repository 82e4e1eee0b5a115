package trotter.engine.remote;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import trotter.engine.task.TaskActivity;

/**
 * Measures how long an attempt has been idle. Rows are no guide, since a sort or a command may work for hours and pass
 * none on. So it asks the system whether the attempt's thread, or any child process, has run.
 */
final class IdleTimer {
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** A thread that only wakes to poll takes less than this share of a core. */
    private static final double BUSY_THREAD = 0.01;

    /** So does a JVM that only sends heartbeats. One that takes more may have threads that work for a function. */
    private static final double BUSY_JVM = 0.1;

    private final Thread thread;
    private final TaskActivity activity;
    private long sampledAt = System.nanoTime();
    private long heartbeats;
    private long threadNanos;
    private long jvmNanos;
    private List<String> children = List.of();
    private long idleNanos;

    IdleTimer(Thread thread, TaskActivity activity) {
        this.thread = thread;
        this.activity = activity;
    }

    /** Must be called several times a second. */
    long idleMilliseconds() {
        long now = System.nanoTime();
        if (now - sampledAt >= PERIOD_NANOS) {
            // A longer gap means that the whole JVM was paused, which is not the task's fault.
            long elapsed = Math.min(now - sampledAt, 2 * PERIOD_NANOS);
            sampledAt = now;
            idleNanos = jvmHasWorked(elapsed) || childrenHaveRun() ? 0 : idleNanos + elapsed;
        }
        return TimeUnit.NANOSECONDS.toMillis(idleNanos);
    }

    @SuppressWarnings("deprecation") // Thread.threadId needs Java 19.
    private boolean jvmHasWorked(long elapsed) {
        long beats = activity.heartbeats();
        long ofThread = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
        long ofJvm = cpuNanos(ProcessHandle.current());
        // Where calls are counted, a thread that wakes with no heartbeat is only polling inside one call.
        boolean worked = beats != heartbeats
                || ofThread - threadNanos > (activity.beatsEachCall() ? elapsed * BUSY_THREAD : 0)
                || ofJvm - jvmNanos > elapsed * BUSY_JVM;
        heartbeats = beats;
        threadNanos = ofThread;
        jvmNanos = ofJvm;
        return worked;
    }

    private boolean childrenHaveRun() {
        List<String> before = children;
        children = ProcessHandle.current()
                .descendants()
                .map(child -> child.pid() + " " + cpuNanos(child) + " " + contextSwitches(child))
                .toList();
        return !children.equals(before);
    }

    private static long cpuNanos(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
    }

    /** CPU time moves in steps of 10 ms, which a process that waits for each row takes very long to reach. */
    private static List<String> contextSwitches(ProcessHandle process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                    .filter(line -> line.contains("ctxt_switches"))
                    .toList();
        } catch (IOException endedOrNotLinux) {
            return List.of();
        }
    }
}

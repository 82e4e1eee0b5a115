package trotter.engine.task;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** What users' code tells about one attempt at a task: its heartbeats and its counters. Threads share it. */
public final class TaskActivity {
    private final AtomicLong heartbeats = new AtomicLong();
    private final Map<String, Map<String, Long>> counters = new HashMap<>();
    private volatile boolean beatsEachCall;

    /** Shows that the task is alive. This runs for each row, so it takes no lock: any change of the count will do. */
    public void heartbeat() {
        heartbeats.setOpaque(heartbeats.getOpaque() + 1);
    }

    public long heartbeats() {
        return heartbeats.get();
    }

    /** Whether the task is running a function whose calls are short, and each give a heartbeat. */
    public boolean beatsEachCall() {
        return beatsEachCall;
    }

    public void beatsEachCall(boolean value) {
        beatsEachCall = value;
    }

    public synchronized void count(String group, String name, long amount) {
        counters.computeIfAbsent(group, absent -> new HashMap<>()).merge(name, amount, Long::sum);
    }

    /** A copy of the counters, by group and name. */
    public synchronized Map<String, Map<String, Long>> counters() {
        Map<String, Map<String, Long>> copy = new HashMap<>();
        counters.forEach((group, values) -> copy.put(group, new HashMap<>(values)));
        return copy;
    }
}

package trotter.engine.stage;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import trotter.language.source.ScriptException;

/** The sinks of a job that have failed so far. Tasks stop working for them, and go on for the others. */
public final class FailedSinks {
    private final Map<Integer, ScriptException> bySink = new ConcurrentHashMap<>();

    public void add(Set<Integer> sinks, ScriptException failure) {
        sinks.forEach(sink -> bySink.putIfAbsent(sink, failure));
    }

    public boolean includeAll(Set<Integer> sinks) {
        return !bySink.isEmpty() && bySink.keySet().containsAll(sinks);
    }

    public Map<Integer, ScriptException> bySink() {
        return Map.copyOf(bySink);
    }

    /** Runs work for some sinks, unless all of them have failed. If the work throws, they all fail. */
    public void unlessFailed(Set<Integer> sinks, Runnable work) {
        try {
            if (!includeAll(sinks)) {
                work.run();
            }
        } catch (ScriptException failure) {
            add(sinks, failure);
        }
    }
}

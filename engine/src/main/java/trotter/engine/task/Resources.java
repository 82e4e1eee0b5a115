package trotter.engine.task;

import java.util.ArrayDeque;
import java.util.Deque;

/** Things to release together, the last one first. */
public final class Resources implements AutoCloseable {
    private final Deque<Runnable> releases = new ArrayDeque<>();

    public void onClose(Runnable release) {
        releases.push(release);
    }

    /** Runs every release even if one fails, and then throws the first failure. */
    @Override
    public void close() {
        RuntimeException first = null;
        while (!releases.isEmpty()) {
            try {
                releases.pop().run();
            } catch (RuntimeException failure) {
                first = first == null ? failure : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}

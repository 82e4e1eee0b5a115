package trotter.session.state;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets any thread stop whatever a session is doing. */
public final class Cancellation {
    private boolean requested;
    private @Nullable Runnable stop;

    public synchronized void request() {
        requested = true;
        if (stop != null) {
            stop.run();
        }
    }

    /** Forgets a request, before the next piece of interactive input. */
    public synchronized void reset() {
        requested = false;
    }

    public synchronized void throwIfRequested() {
        if (requested) {
            throw new CancellationException();
        }
    }

    /** Does long work. If the session is cancelled meanwhile, {@code howToStop} is called to end it. */
    public <T> T during(Supplier<T> work, Runnable howToStop) {
        synchronized (this) {
            stop = howToStop;
            if (requested) {
                howToStop.run();
            }
        }
        try {
            T result = work.get();
            throwIfRequested();
            return result;
        } catch (RuntimeException failure) {
            // The signal that cancels a job may also break it, as when Spark's own shutdown hook is quicker than ours.
            throwIfRequested();
            throw failure;
        } finally {
            synchronized (this) {
                stop = null;
            }
        }
    }
}

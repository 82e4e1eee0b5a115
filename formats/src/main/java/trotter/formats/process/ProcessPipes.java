package trotter.formats.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Subjects;

/**
 * Writes to a child and reads from it on two threads, so that the caller waits for both at once and can be interrupted.
 * Neither side can then wait for the other for ever, and little is held in memory.
 *
 * @param <T> a piece of the child's output
 */
public final class ProcessPipes<T> implements AutoCloseable {
    private static final int DEPTH = 4;

    private final Queue<byte[]> outgoing = new ArrayDeque<>();
    private final Queue<T> incoming = new ArrayDeque<>();
    private boolean inputEnded;
    private boolean refused;
    private boolean outputEnded;
    private boolean closed;
    private @Nullable Throwable failure;

    /** Cuts a child's output into pieces. */
    public interface OutputReader<T> {
        /** Null at the end. */
        @Nullable
        T next() throws IOException;
    }

    /** @param output reads the child's standard output */
    public ProcessPipes(Process child, OutputReader<T> output) {
        startThread("pig-child-input", () -> feed(child.getOutputStream()));
        startThread("pig-child-output", () -> drain(child.getInputStream(), output));
    }

    static Thread startThread(String name, Runnable work) {
        Thread thread = new Thread(Subjects.inheriting(work), name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** Queues bytes and returns null, unless there is output: that is returned, and the bytes must be offered again. */
    public synchronized @Nullable T offer(byte[] bytes) throws IOException, InterruptedException {
        while (incoming.isEmpty() && failure == null && !refused && outgoing.size() >= DEPTH) {
            wait();
        }
        T piece = poll();
        if (piece == null && !refused) {
            outgoing.add(bytes);
        }
        return piece;
    }

    /** Waits for the next piece of output. Null at its end. */
    public synchronized @Nullable T take() throws IOException, InterruptedException {
        while (incoming.isEmpty() && !outputEnded) {
            wait();
        }
        return poll();
    }

    /** Whether the child has closed its input, so that further bytes are dropped. */
    public synchronized boolean isRefused() {
        return refused;
    }

    /** Closes the child's input after what is queued. */
    public synchronized void endInput() {
        inputEnded = true;
        notifyAll();
    }

    /** The threads end once the child has. */
    @Override
    public synchronized void close() {
        closed = true;
        outgoing.clear();
        endInput();
    }

    private @Nullable T poll() throws IOException {
        notifyAll();
        if (failure instanceof IOException unreadable) {
            throw unreadable;
        } else if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        return incoming.poll();
    }

    private void feed(OutputStream input) {
        try (input) {
            for (byte[] bytes = nextOutgoing(); bytes != null; bytes = nextOutgoing()) {
                input.write(bytes);
                input.flush();
            }
        } catch (IOException | InterruptedException brokenPipe) {
            synchronized (this) {
                refused = true;
                notifyAll();
            }
        }
    }

    private synchronized byte @Nullable [] nextOutgoing() throws InterruptedException {
        while (outgoing.isEmpty() && !inputEnded) {
            wait();
        }
        notifyAll();
        return outgoing.poll();
    }

    private void drain(InputStream stream, OutputReader<T> output) {
        Throwable error = null;
        try (stream) {
            T piece = output.next();
            while (piece != null && deliver(piece)) {
                piece = output.next();
            }
        } catch (IOException | InterruptedException | RuntimeException | Error thrown) {
            error = thrown;
        }
        synchronized (this) {
            failure = error;
            outputEnded = true;
            notifyAll();
        }
    }

    private synchronized boolean deliver(T piece) throws InterruptedException {
        while (incoming.size() >= DEPTH && !closed) {
            wait();
        }
        incoming.add(piece);
        notifyAll();
        return !closed;
    }
}

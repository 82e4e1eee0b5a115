package trotter.formats.file;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import trotter.engine.memory.Reservation;
import trotter.engine.spill.Spiller;
import trotter.engine.task.Subjects;

/**
 * Uses a job's idle cores on a file that only one task can read. One thread at a time cuts the next chunk from the file, and
 * any number decode their chunks. The task gets the results in order, with each failure in its place, and does the work
 * itself if no core is idle.
 */
public final class ReadAhead<T> implements AutoCloseable {
    /** So many chunks are taken before any helper starts, since a sample of a file needs no more. */
    private static final int CHUNKS_ALONE = 2;

    private static final int CHUNKS_PER_THREAD = 4;

    private final Source<T> source;
    private final Spiller job;
    private final int mostHelpers;
    private final long helperBytes;

    // This object's lock guards the rest.
    private final Queue<FutureTask<T>> chunks = new ArrayDeque<>();
    private long taken;
    private int helpers;
    private boolean cutting;
    private boolean ended;
    private @Nullable Error crash;

    /** The part of reading that must go in order. */
    public interface Source<T> {
        /** Cuts the next chunk, and gives the work that decodes it, or null at the end. */
        @Nullable
        Callable<T> next() throws IOException;
    }

    /**
     * @param mostHelpers how many threads the work can keep busy. Once it has them, the task leaves it to them
     * @param chunkBytes about how much memory one chunk takes, decoded
     */
    public ReadAhead(Source<T> source, Spiller job, int mostHelpers, long chunkBytes) {
        this.source = source;
        this.job = job;
        this.mostHelpers = mostHelpers;
        this.helperBytes = CHUNKS_PER_THREAD * chunkBytes;
    }

    /** The next chunk, or null at the end. */
    public @Nullable T next() throws IOException {
        try {
            addHelper();
            while (awaitChunkOrTurn()) {
                work();
            }
            FutureTask<T> first = take();
            return first == null ? null : first.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            } else if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof IOException checked ? checked : new IOException(failed);
        }
    }

    /** Waits until the task can take a chunk, or else returns true once it is the task's turn to cut one. */
    private synchronized boolean awaitChunkOrTurn() throws InterruptedException {
        while (chunks.isEmpty() ? !ended : !chunks.element().isDone()) {
            if (crash != null) {
                throw crash;
            } else if (helpers < mostHelpers && takeTurn()) {
                return true;
            }
            wait();
        }
        return false;
    }

    private synchronized @Nullable FutureTask<T> take() {
        taken++;
        notifyAll();
        return chunks.poll();
    }

    private boolean takeTurn() {
        if (cutting || ended || chunks.size() > CHUNKS_PER_THREAD * helpers) {
            return false;
        }
        cutting = true;
        return true;
    }

    /** Cuts a chunk and decodes it. The thread has the turn to cut. */
    private void work() {
        FutureTask<T> chunk;
        boolean last;
        try {
            Callable<T> decoding = source.next();
            chunk = decoding == null ? null : new FutureTask<>(decoding);
            last = chunk == null;
        } catch (IOException | RuntimeException | Error failure) {
            chunk = new FutureTask<>(() -> {
                throw failure;
            });
            last = true;
        }
        synchronized (this) {
            if (chunk != null) {
                chunks.add(chunk);
            }
            ended |= last;
            cutting = false;
            notifyAll();
        }
        if (chunk != null) {
            chunk.run();
            synchronized (this) {
                notifyAll();
            }
        }
    }

    private synchronized void addHelper() {
        if (taken < CHUNKS_ALONE
                || ended
                || helpers == mostHelpers
                || !job.cores().takeIfIdle()) {
            return;
        }
        Reservation memory = new Reservation(job.memory());
        if (!memory.growTo(helperBytes)) {
            job.cores().release();
            return;
        }
        helpers++;
        Thread helper = new Thread(Subjects.inheriting(() -> help(memory)), "pig-read-ahead");
        helper.setDaemon(true);
        helper.start();
    }

    private void help(Reservation memory) {
        Error fatal = null;
        try {
            while (awaitTurn()) {
                work();
            }
        } catch (InterruptedException stopped) {
            // The task does the rest itself.
        } catch (OutOfMemoryError full) {
            fatal = full;
        } finally {
            memory.release();
            job.cores().release();
            leave(fatal);
        }
    }

    private synchronized boolean awaitTurn() throws InterruptedException {
        while (!ended && !job.cores().areShort()) {
            if (takeTurn()) {
                return true;
            }
            wait();
        }
        return false;
    }

    /** @param fatal what ended a helper outside any chunk, perhaps while it had the turn */
    private synchronized void leave(@Nullable Error fatal) {
        helpers--;
        crash = fatal == null ? crash : fatal;
        notifyAll();
    }

    /** Returns once no helper is reading the file, which may then be closed. They end when they have decoded their chunks. */
    @Override
    public synchronized void close() {
        ended = true;
        notifyAll();
        boolean interrupted = false;
        while (cutting && helpers > 0 && crash == null) {
            try {
                wait();
            } catch (InterruptedException stopping) {
                interrupted = true;
            }
        }
        chunks.clear();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

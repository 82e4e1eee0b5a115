package trotter.engine.job;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/** Lets another thread watch a job and cancel it. */
public final class Progress {
    private final AtomicLong totalBytes = new AtomicLong();
    private final AtomicLong doneBytes = new AtomicLong();
    private final AtomicLong rowsRead = new AtomicLong();
    private volatile boolean cancelled;
    private volatile ClusterJob.@Nullable Listener clusterJobs;
    private volatile Supplier<@Nullable Span> blame = () -> null;

    /** The estimated work of all stages, in bytes of input. Zero until the job is planned. */
    public long totalBytes() {
        return totalBytes.get();
    }

    public long doneBytes() {
        return doneBytes.get();
    }

    public long rowsRead() {
        return rowsRead.get();
    }

    /** Makes the job throw a {@link CancellationException} soon. */
    public void cancel() {
        cancelled = true;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    /** The statement to name for a full heap, which may leave the job without the memory to do so. */
    public @Nullable Span exhaustedAt() {
        return blame.get();
    }

    /** @param statement must allocate nothing */
    public void blameWith(Supplier<@Nullable Span> statement) {
        blame = statement;
    }

    /** Asks to hear of each MapReduce job. Call it before the job runs. */
    public void listen(ClusterJob.Listener listener) {
        clusterJobs = listener;
    }

    public ClusterJob.@Nullable Listener listener() {
        return clusterJobs;
    }

    public void expect(long bytes) {
        totalBytes.addAndGet(bytes);
    }

    public void advance(long bytes) {
        doneBytes.addAndGet(bytes);
    }

    public void countRead(long rows) {
        rowsRead.addAndGet(rows);
    }
}

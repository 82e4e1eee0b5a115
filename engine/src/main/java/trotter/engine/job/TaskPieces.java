package trotter.engine.job;

import java.util.concurrent.atomic.AtomicInteger;

/** Hands one task its pieces of a stage's source, and counts them as progress while they are read. */
public final class TaskPieces {
    private final AtomicInteger next;
    private final int end;
    private final long[] pieceBytes;
    private final double workPerByte;
    private final Progress progress;
    private int current = -1;

    /** The work of the current piece that is already counted. */
    private long counted;

    /** @param next the first piece that no task has taken, which tasks may share */
    public TaskPieces(AtomicInteger next, int end, long[] pieceBytes, double workPerByte, Progress progress) {
        this.next = next;
        this.end = end;
        this.pieceBytes = pieceBytes;
        this.workPerByte = workPerByte;
        this.progress = progress;
    }

    /** Ends the current piece, and gives another or else a negative number. */
    public int next() {
        if (current >= 0) {
            reached(pieceBytes[current]);
        }
        int piece = next.getAndIncrement();
        current = piece < end ? piece : -1;
        counted = 0;
        return current;
    }

    /** A reader may pass the end of its piece, to finish a record. */
    public void reached(long bytes) {
        long work = (long) (Math.min(bytes, pieceBytes[current]) * workPerByte);
        if (work > counted) {
            progress.advance(work - counted);
            counted = work;
        }
    }
}

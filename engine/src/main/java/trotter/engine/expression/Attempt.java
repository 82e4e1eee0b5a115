package trotter.engine.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.bag.Bags;
import trotter.engine.memory.Reservation;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;

/**
 * One try at evaluating a slice of a batch. It counts the bytes of the nodes' values, and keeps those values for the
 * shorter slices that follow if it stops. A slice of one row never stops, but may spill its bags.
 */
final class Attempt {
    private static final int LEAST_SPILLED_BYTES = 1 << 16;

    /** Stops an attempt. Only {@link Slicer} and a speculative condition catch it. */
    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooLarge() {
            super(null, null, false, false);
        }
    }

    /** What a node gave for the first {@code count} rows of a frame. */
    private record Result(Node node, Frame frame, int count, Supplier<Vector> values) {}

    /** A result, with its rows numbered as in the whole batch. */
    private record Saved(int[] rows, Vector values) {}

    private final int from;
    private final int size;
    private final long mostBytes;
    private final long eventsAtStart;
    private final @Nullable Attempt earlier;
    private final List<Result> results = new ArrayList<>();
    private Map<Node, List<Saved>> saved = Map.of();
    private long bytes;
    private final Spiller spiller;

    /** For the bags of a slice of one row. */
    private final Reservation reservation;

    private long bagBytes;

    /** How many rows of the slice come before the first that a function left unanswered. */
    private int answered;

    /**
     * @param from where the slice starts in its batch
     * @param eventsAtStart the count of {@code Warnings.events} when work on the batch began
     * @param earlier the latest stopped attempt that covers this slice
     */
    Attempt(int from, int size, long mostBytes, long eventsAtStart, @Nullable Attempt earlier, Spiller spiller) {
        this.spiller = spiller;
        this.reservation = new Reservation(spiller.memory());
        this.from = from;
        this.size = size;
        this.mostBytes = mostBytes;
        this.eventsAtStart = eventsAtStart;
        this.earlier = earlier;
        this.answered = size;
    }

    long eventsAtStart() {
        return eventsAtStart;
    }

    @Nullable
    Attempt earlier() {
        return earlier;
    }

    int end() {
        return from + size;
    }

    /** The row at which a later slice must end, so that each saved result has all of that slice's rows or none. */
    int boundaryAfter(int row) {
        return row < from + answered ? from + answered : end();
    }

    /** How many rows like these would fit, with some room to spare. */
    int fittingRows() {
        return (int) Math.max(1, 0.75 * answered * mostBytes / Math.max(1, bytes));
    }

    /** Counts bytes, and stops if they are too many. */
    void charge(long more) {
        bytes += more;
        if (bytes > mostBytes && size > 1) {
            throw stop();
        }
    }

    /** Each line of a nested block may copy a row's bag. The copies that the budget refuses go to disk. */
    Vector holdOrSpill(Vector values) {
        if (size > 1 || !(values instanceof BagVector bag) || bag.size() != 1) {
            return values;
        }
        long more = bag.bytes();
        long wanted = bagBytes + more;
        if (more < LEAST_SPILLED_BYTES || wanted <= spiller.assuredBytes() || reservation.growTo(wanted)) {
            bagBytes = wanted;
            return values;
        }
        return VectorBuilder.of(Bags.onDisk(bag.rowsOf(0), spiller));
    }

    /** Gives back the memory that the bags reserved. */
    void release() {
        reservation.release();
    }

    /** Keeps what a node gave for the first rows of a frame, and stops unless that is all of them. */
    void keep(Node node, Frame frame, int count, Supplier<Vector> values) {
        if (size > 1) {
            results.add(new Result(node, frame, count, values));
        }
        if (count < frame.size()) {
            answered = frame.rows()[count];
            bytes += mostBytes;
            throw stop();
        }
    }

    /** What a stopped attempt computed for a node and the rows of a frame, or null. */
    @Nullable
    Vector resume(Node node, Frame frame) {
        for (Attempt stopped = earlier; stopped != null; stopped = stopped.earlier) {
            for (Saved result : stopped.saved.getOrDefault(node, List.of())) {
                int[] places = inBatch(frame, frame.size());
                int found = 0;
                while (found < places.length
                        && (places[found] = Arrays.binarySearch(result.rows, places[found])) >= 0) {
                    found++;
                }
                if (found == places.length) {
                    return result.values.select(places, found);
                }
            }
        }
        return null;
    }

    /** Lets go of the nodes' values. */
    void finish() {
        results.clear();
    }

    private TooLarge stop() {
        saved = new IdentityHashMap<>();
        for (Result result : results) {
            saved.computeIfAbsent(result.node, node -> new ArrayList<>())
                    .add(new Saved(inBatch(result.frame, result.count), result.values.get()));
        }
        return new TooLarge();
    }

    private int[] inBatch(Frame frame, int count) {
        int[] rows = Arrays.copyOf(frame.rows(), count);
        for (int i = 0; i < count; i++) {
            rows[i] += from;
        }
        return rows;
    }
}

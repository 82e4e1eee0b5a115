package trotter.engine.spill;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.key.Direction;
import trotter.engine.key.KeyTable;
import trotter.engine.key.Sorter;
import trotter.engine.memory.Reservation;
import trotter.engine.memory.SpillFile;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;

/**
 * Sorts or groups more rows than fit in memory. Rows that fit are handed over as they are. Otherwise they are spilled
 * and partitioned at sampled keys, recursively, until each range fits or has a single key. Ranges come in key order,
 * and rows with equal keys keep their order.
 *
 * @param keys for each side, what gives the keys of its rows
 */
public record KeyRanges(List<UnaryOperator<Batch>> keys, List<Direction> directions, Spiller spiller) {
    private static final int MOST_CUTS = 127;
    private static final int SAMPLED_BATCHES = 128;
    private static final int SAMPLES_PER_BATCH = 16;
    private static final int LEAST_SAMPLES = 6;

    /** Rows are partitioned this many bytes at a time, so that each range's blocks are not too small. */
    private static final long CHUNK_BYTES = 4 << 20;

    /** Receives the ranges. Each method returns false if no more are wanted. */
    public interface Receiver {
        /** Each side's rows, in memory. */
        boolean fitting(List<List<Batch>> sides);

        /** Each side's rows, which all have one key. They can be read only during this call. */
        boolean oneKey(List<SpilledBatches> sides);
    }

    /** Brings equal keys together, in Apache Pig's order. Keys may differ in width. */
    public static KeyRanges forGrouping(List<UnaryOperator<Batch>> keys, Spiller spiller) {
        return new KeyRanges(
                keys.stream()
                        .<UnaryOperator<Batch>>map(
                                side -> rows -> Batch.of(rows.size(), new TupleVector(side.apply(rows), null)))
                        .toList(),
                List.of(Direction.SERIALISED),
                spiller);
    }

    /** Sorts any number of rows of one side, and returns false if {@code sorted} did. */
    public boolean sort(Iterable<Batch> rows, int batchRows, Predicate<Batch> sorted) {
        return visit(List.of(rows), new Receiver() {
            @Override
            public boolean fitting(List<List<Batch>> sides) {
                Batch all = BatchBuilder.concatenate(sides.get(0));
                return all.inBatches(Sorter.order(keys.get(0).apply(all), directions), batchRows, sorted);
            }

            @Override
            public boolean oneKey(List<SpilledBatches> sides) {
                for (Batch tied : sides.get(0)) {
                    if (!tied.inBatches(Rows.range(0, tied.size()), batchRows, sorted)) {
                        return false;
                    }
                }
                return true;
            }
        });
    }

    /** Reads each side once, in order. Returns false if the receiver did. */
    public boolean visit(List<? extends Iterable<Batch>> sides, Receiver receiver) {
        return visit(sides, false, receiver);
    }

    private boolean visit(List<? extends Iterable<Batch>> sides, boolean oneKey, Receiver receiver) {
        Reservation reservation = new Reservation(spiller.memory());
        try (SpillFile file = spiller.newFile()) {
            List<List<Batch>> held = new ArrayList<>();
            Iterator<Batch> unread = hold(sides, held, reservation);
            if (unread == null) {
                return receiver.fitting(held);
            }
            List<SpilledBatches> spilledSides = new ArrayList<>();
            for (int i = 0; i < sides.size(); i++) {
                SpilledBatches spilled =
                        sides.get(i) instanceof SpilledBatches written ? written : new SpilledBatches(file);
                if (spilled != sides.get(i)) {
                    (i < held.size() ? held.get(i) : sides.get(i)).forEach(spilled::add);
                    if (i == held.size() - 1) {
                        unread.forEachRemaining(spilled::add);
                    }
                }
                spilledSides.add(spilled);
            }
            long rowsThatFit =
                    held.stream().flatMap(List::stream).mapToLong(Batch::size).sum();
            held.clear();
            reservation.release();
            return oneKey ? receiver.oneKey(spilledSides) : cut(spilledSides, rowsThatFit, file, receiver);
        } finally {
            reservation.release();
        }
    }

    /** Reads sides into memory while they fit. If one does not, returns the rest of it. */
    private @Nullable Iterator<Batch> hold(
            List<? extends Iterable<Batch>> sides, List<List<Batch>> held, Reservation reservation) {
        long bytes = 0;
        for (Iterable<Batch> side : sides) {
            List<Batch> batches = new ArrayList<>();
            held.add(batches);
            for (Iterator<Batch> rows = side.iterator(); rows.hasNext(); ) {
                Batch batch = rows.next();
                batches.add(batch);
                // Keys are copied once more than the rest, and even a row with no fields takes a row number and a hash.
                bytes += batch.bytes()
                        + keys.get(held.size() - 1).apply(batch).bytes()
                        + (long) Long.BYTES * batch.size();
                if (!spiller.admits(reservation, bytes)) {
                    return rows;
                }
            }
        }
        return null;
    }

    private boolean cut(List<SpilledBatches> sides, long rowsThatFit, SpillFile file, Receiver receiver) {
        long rows = sides.stream().mapToLong(SpilledBatches::rows).sum();
        Batch cuts = cuts(sides, (int) Math.min(MOST_CUTS, 8 * rows / rowsThatFit));
        // Odd ranges hold the rows that equal a cut, and even ones those between two.
        List<List<SpilledBatches>> ranges = new ArrayList<>();
        for (int i = 0; i <= 2 * cuts.size(); i++) {
            ranges.add(sides.stream().map(side -> new SpilledBatches(file)).toList());
        }
        for (int side = 0; side < sides.size(); side++) {
            BatchBuilder chunk = new BatchBuilder();
            for (Batch batch : sides.get(side)) {
                chunk.append(batch);
                if (chunk.bytes() + (long) Long.BYTES * chunk.size() > Math.min(CHUNK_BYTES, spiller.assuredBytes())) {
                    partition(chunk.build(), side, cuts, ranges);
                    chunk = new BatchBuilder();
                }
            }
            partition(chunk.build(), side, cuts, ranges);
        }
        for (int i = 0; i < ranges.size(); i++) {
            List<SpilledBatches> range = ranges.get(i);
            if (range.stream().anyMatch(spilled -> spilled.rows() > 0) && !visit(range, i % 2 == 1, receiver)) {
                return false;
            }
        }
        return true;
    }

    /** At least one and at most {@code count} distinct keys, spread evenly over a sample. */
    private Batch cuts(List<SpilledBatches> sides, int count) {
        int stride =
                Math.max(1, sides.stream().mapToInt(SpilledBatches::batchCount).sum() / SAMPLED_BATCHES);
        long mostBytes = Math.max(CHUNK_BYTES / 4, Math.min(CHUNK_BYTES, spiller.assuredBytes()));
        BatchBuilder sampled = new BatchBuilder();
        int seen = 0;
        int step = 1;
        for (int side = 0; side < sides.size(); side++) {
            for (int i = 0; i < sides.get(side).batchCount(); i += stride) {
                Batch batch = keys.get(side).apply(sides.get(side).batch(i));
                for (int row : spread(Rows.range(0, batch.size()), SAMPLES_PER_BATCH)) {
                    if (seen++ % step == 0) {
                        sampled.append(batch, new int[] {row}, 0, 1);
                    }
                }
                // Long keys are sampled more thinly.
                while (sampled.bytes() > mostBytes && sampled.size() > LEAST_SAMPLES) {
                    int[] half = spread(Rows.range(0, sampled.size()), sampled.size() / 2);
                    Batch all = sampled.build();
                    sampled = new BatchBuilder();
                    sampled.append(all, half, 0, half.length);
                    step *= 2;
                }
            }
        }
        Batch sample = sampled.build();
        int[] picked = spread(Sorter.order(sample, directions), count);
        KeyTable distinct = new KeyTable();
        distinct.add(sample.gather(picked, picked.length));
        return distinct.keys();
    }

    private static int[] spread(int[] rows, int most) {
        int count = Math.min(most, rows.length);
        return IntStream.range(0, count)
                .map(i -> rows[(int) ((2L * i + 1) * rows.length / (2L * count))])
                .toArray();
    }

    /**
     * Adds each row to its range. It sorts the rows stably between two copies of the cuts, so a row's range is the
     * number of cuts before it.
     */
    private void partition(Batch rows, int side, Batch cuts, List<List<SpilledBatches>> ranges) {
        int[] order = Sorter.order(
                BatchBuilder.concatenate(List.of(cuts, keys.get(side).apply(rows), cuts)), directions);
        int[] members = new int[rows.size()];
        int count = 0;
        int range = 0;
        for (int position : order) {
            int row = position - cuts.size();
            if (row >= 0 && row < rows.size()) {
                members[count++] = row;
            } else {
                ranges.get(range++).get(side).add(rows.gather(members, count));
                count = 0;
            }
        }
        ranges.get(range).get(side).add(rows.gather(members, count));
    }
}

package trotter.engine.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Transport;
import trotter.engine.key.KeyTable;
import trotter.engine.memory.Reservation;
import trotter.engine.memory.SpillFile;
import trotter.engine.spill.SpilledBag;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.Spiller;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.type.Kind;
import trotter.language.value.Bag;

/** A broadcast side of a join: a hash table if it fits in memory, and otherwise a stream to search. Threads share it. */
final class BroadcastSide implements Transport.Releasable {
    private final Iterable<Batch> batches;
    private final KeyLayout layout;
    private final Spiller spiller;
    private final Reservation reservation;
    private final @Nullable JoinTable table;

    BroadcastSide(Iterable<Batch> batches, KeyLayout layout, Spiller spiller) {
        this.batches = batches;
        this.layout = layout;
        this.spiller = spiller;
        this.reservation = new Reservation(spiller.memory());
        List<Batch> held = new ArrayList<>();
        long bytes = 0;
        boolean fits = true;
        for (Iterator<Batch> rows = batches.iterator(); fits && rows.hasNext(); ) {
            held.add(rows.next());
            bytes += held.get(held.size() - 1).bytes();
            fits = spiller.admits(reservation, bytes);
        }
        this.table = fits ? new JoinTable(held, layout) : null;
        reservation.release();
        reservation.forceReserve(table == null ? 0 : table.bytes());
    }

    boolean isInMemory() {
        return table != null;
    }

    /** For each key, the bag of rows that have it. */
    Vector matches(Batch keys, int size) {
        return table != null ? table.matches(keys, size) : search(keys, size);
    }

    @Override
    public void release() {
        reservation.release();
    }

    private Vector search(Batch keys, int size) {
        KeyTable wanted = new KeyTable();
        int[] numbers = wanted.add(keys);
        KeyTable.Finder finder = wanted.finder();
        try (SpillFile file = spiller.newFile()) {
            // Spill each match with the number of its key, since even the matches may not fit in memory.
            SpilledBatches matches = new SpilledBatches(file);
            for (Batch batch : batches) {

                int[] found = new int[batch.size()];
                finder.find(layout.keys(batch), found);
                int[] rows = IntStream.range(0, found.length)
                        .filter(row -> found[row] >= 0)
                        .toArray();
                Vector keyNumbers = new NumberVector(
                        Kind.INT,
                        rows.length,
                        Arrays.stream(rows).mapToLong(row -> found[row]).toArray(),
                        null);
                matches.add(Batch.of(rows.length, keyNumbers)
                        .beside(layout.row(batch).gather(rows, rows.length)));
            }
            return bagsByKey(matches, wanted.size()).gather(numbers, size);
        }
    }

    private Vector bagsByKey(SpilledBatches matches, int keyCount) {
        VectorBuilder bags = new VectorBuilder();
        GroupMerger.Side side = new GroupMerger.Side(KeyLayout.leading(1), true, List.of());
        Reservation held = new Reservation(spiller.memory());
        new GroupMerger(List.of(side), true, Integer.MAX_VALUE, spiller, groups -> {
                    for (int i = 0; i < groups.size(); i++) {
                        while (bags.size() < ((NumberVector) groups.column(0)).values()[i]) {
                            bags.add(Bag.of(List.of()));
                        }
                        if (groups.column(1) instanceof BagVector fitting && !spiller.admits(held, bags.bytes())) {
                            Batch rows = fitting.rowsOf(i);
                            bags.add(SpilledBag.of(spiller, spilled -> spilled.add(rows)));
                        } else {
                            bags.append(groups.column(1), new int[] {i}, 0, 1);
                        }
                    }
                    return true;
                })
                .merge(List.of(matches));
        held.release();
        while (bags.size() < keyCount) {
            bags.add(Bag.of(List.of()));
        }
        return bags.build();
    }
}

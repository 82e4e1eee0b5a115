package trotter.engine.spill;

import java.util.function.Consumer;
import trotter.engine.vector.LargeBag;

/** A bag on disk. It keeps its spiller, so that bags derived from it can spill too. */
public record SpilledBag(SpilledBatches batches, Spiller spiller) implements LargeBag {
    /** A new bag of the rows that {@code fill} gives. */
    public static SpilledBag of(Spiller spiller, Consumer<SpilledBatches> fill) {
        SpilledBatches rows = spiller.newBag();
        fill.accept(rows);
        return new SpilledBag(rows, spiller);
    }

    @Override
    public long size() {
        return batches.rows();
    }

    @Override
    public long bytes() {
        return batches.bytes();
    }
}

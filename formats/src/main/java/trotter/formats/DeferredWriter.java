package trotter.formats;

import java.util.function.Supplier;
import trotter.engine.io.BatchWriter;
import trotter.engine.spill.SpilledBatches;
import trotter.engine.spill.WriterMemory;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;

/**
 * A part that is opened only when its task ends. Until then its rows wait in memory or in a spill file, so a task with
 * thousands of STOREs has few open files, and few writers with buffers of their own.
 */
final class DeferredWriter implements BatchWriter {
    /** Spills before a batch of the waiting rows gets too large to read back. */
    private static final long MOST_WAITING_BYTES = 1 << 20;

    private final Supplier<BatchWriter> opener;
    private final SpilledBatches spilled;
    private final WriterMemory.Share memory;
    private BatchBuilder waiting = new BatchBuilder();

    DeferredWriter(Supplier<BatchWriter> opener, TaskContext task) {
        this.opener = opener;
        spilled = task.spiller().newBag();
        memory = task.writerMemory().share(this::spill);
    }

    @Override
    public void write(Batch rows) {
        rows.inPieces(piece -> {
            waiting.append(piece);
            if (waiting.bytes() > MOST_WAITING_BYTES) {
                spill();
            }
            // The builder's arrays grow by doubling.
            memory.hold(2 * waiting.bytes());
            return true;
        });
    }

    private void spill() {
        spilled.add(waiting.build());
        waiting = new BatchBuilder();
    }

    @Override
    public void finish() {
        memory.hold(0);
        try (BatchWriter writer = opener.get()) {
            spilled.forEach(writer::write);
            if (waiting.size() > 0) {
                writer.write(waiting.build());
            }
            writer.finish();
        }
        close();
    }

    @Override
    public void close() {
        waiting = new BatchBuilder();
        memory.close();
    }
}

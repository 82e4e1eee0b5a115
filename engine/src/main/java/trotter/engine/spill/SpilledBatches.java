package trotter.engine.spill;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import trotter.engine.exchange.BlockDecoder;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.memory.SpillFile;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;

/** Batches on disk, written once by one thread and then read any number of times. */
public final class SpilledBatches implements Iterable<Batch> {
    private record Entry(long position, int length, List<LargeBag> bags) {}

    private final SpillFile file;
    private final List<Entry> entries = new ArrayList<>();
    private long rows;
    private long bytes;

    public SpilledBatches(SpillFile file) {
        this.file = file;
    }

    public void add(Batch batch) {
        if (batch.size() > 0) {
            BlockEncoder encoder = new BlockEncoder();
            encoder.encode(batch);
            int length = encoder.finish();
            entries.add(new Entry(file.append(encoder.buffer(), length), length, encoder.largeBags()));
            rows += batch.size();
            bytes += batch.bytes();
        }
    }

    public long rows() {
        return rows;
    }

    /** About how many bytes the rows take in memory. */
    public long bytes() {
        return bytes;
    }

    public int batchCount() {
        return entries.size();
    }

    public Batch batch(int index) {
        Entry entry = entries.get(index);
        return BlockDecoder.decode(file.read(entry.position(), entry.length()), entry.bags());
    }

    @Override
    public Iterator<Batch> iterator() {
        return IntStream.range(0, entries.size()).mapToObj(this::batch).iterator();
    }
}

package trotter.engine.spill;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import trotter.engine.exchange.BlockDecoder;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;

/**
 * Turns batches into the blocks of an exchange and back. A large bag follows the block that holds it, batch by batch
 * and ended by an empty one, so it is never in memory at either end.
 */
public final class BlockSerde {
    private BlockSerde() {}

    public static void send(Batch batch, BlockEncoder encoder, Consumer<byte[]> blocks) {
        List<LargeBag> bags = new ArrayList<>();
        blocks.accept(encoder.encode(batch, bags));
        for (LargeBag bag : bags) {
            bag.batches().forEach(rows -> send(rows, encoder, blocks));
            send(Batch.of(0), encoder, blocks);
        }
    }

    public static Iterator<Batch> receive(Iterator<byte[]> blocks, Spiller spiller) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return blocks.hasNext();
            }

            @Override
            public Batch next() {
                byte[] block = blocks.next();
                List<LargeBag> bags = new ArrayList<>();
                for (int left = BlockDecoder.largeBagCount(block); left > 0; left--) {
                    bags.add(SpilledBag.of(spiller, this::fill));
                }
                return BlockDecoder.decode(block, bags);
            }

            private void fill(SpilledBatches bag) {
                for (Batch rows = next(); rows.size() > 0; rows = next()) {
                    bag.add(rows);
                }
            }
        };
    }
}

package trotter.engine.spill;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.BlockDecoder;
import trotter.engine.exchange.BlockEncoder;
import trotter.engine.exchange.SharedDictionary;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;

/**
 * Turns batches into the blocks of an exchange and back. A large bag follows the block that holds it, batch by batch
 * and ended by an empty one, so it is never in memory at either end.
 */
public final class BlockSerde {
    private BlockSerde() {}

    public static void send(Batch batch, BlockEncoder encoder, Consumer<byte[]> blocks) {
        encoder.encode(batch);
        send(encoder, blocks);
    }

    /** Sends the block that an encoder has written. */
    public static void send(BlockEncoder encoder, Consumer<byte[]> blocks) {
        blocks.accept(encoder.block());
        for (LargeBag bag : encoder.largeBags()) {
            bag.batches().forEach(rows -> send(rows, encoder, blocks));
            send(Batch.of(0), encoder, blocks);
        }
    }

    /** Reads blocks that have no codes. */
    public static Iterator<Batch> receive(Iterator<byte[]> blocks, Spiller spiller) {
        return receive(blocks, spiller, column -> null);
    }

    public static Iterator<Batch> receive(
            Iterator<byte[]> blocks, Spiller spiller, IntFunction<@Nullable SharedDictionary> dictionaries) {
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
                return BlockDecoder.decode(block, bags, dictionaries);
            }

            private void fill(SpilledBatches bag) {
                for (Batch rows = next(); rows.size() > 0; rows = next()) {
                    bag.add(rows);
                }
            }
        };
    }
}
